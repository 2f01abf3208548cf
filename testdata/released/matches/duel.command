foothold match medium 'foothold --strategy limiter' --game towers --size 5 --depth 1 --games 8 --concurrency 1 --pgn duel.pgn --resume
