"""Tests of the web app, against a real server on a free port of the loopback."""
