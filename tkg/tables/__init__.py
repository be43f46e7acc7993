"""Tables as people save them, read and written. Fact tables and case files share this."""
