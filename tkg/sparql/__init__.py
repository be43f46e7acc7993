"""The RDF view of a capture, SPARQL over it, and graph analysis."""
