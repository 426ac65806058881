"""Tables, charts and the PDF."""
