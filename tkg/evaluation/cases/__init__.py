"""Cases from files, in our layout or another."""
