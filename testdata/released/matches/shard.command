foothold match medium hard classic --games 4 --shard 2/2 --seed 7 --concurrency 1 --pgn shard.pgn --resume
