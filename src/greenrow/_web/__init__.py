"""The web app: parse a request, call one function, reply. The pages are in `static`."""
