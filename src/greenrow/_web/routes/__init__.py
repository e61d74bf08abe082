"""The routes of the JSON API. A route's docstring is its entry in the API's reference."""
