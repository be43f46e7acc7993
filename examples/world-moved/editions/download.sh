#!/bin/sh
# Downloads the editions that sources.csv lists, into the folder out/sources.
set -eu
mkdir -p out/sources
cp sources.csv out/sources/
tail -n +2 sources.csv | while IFS=, read -r path _ url; do
    case $path in
        software/endoflife/*) file=products.tar.gz ;;
        software/release-data) file=releases.tar.gz ;;
        *) file=${url##*/} ;;
    esac
    curl --fail --location --create-dirs --output "out/sources/$path/$file" "$url"
done
