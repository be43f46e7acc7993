"""The pages of `tkg serve`. They are plain forms and links, and run no script."""
