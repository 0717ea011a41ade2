"""One HTML file that holds a study's results and the traces behind them."""
