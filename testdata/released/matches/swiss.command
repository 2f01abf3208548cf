foothold match easy medium hard grabber --tournament swiss --rounds 2 --games 2 --size 5 --concurrency 1 --pgn swiss.pgn --resume
