"""What is kept between runs: games, reviews and speedruns."""
