import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeoutException;

/**
 * A starter bot for Age of Cotanak and Towers of Influence, rules included. It needs Java 11.
 *
 * <pre>
 * javac Bot.java
 * foothold check "java Bot"
 * foothold match "java Bot" medium
 * foothold grade "java Bot"
 * </pre>
 *
 * <p>It looks two moves ahead and counts cells. Make it stronger in evaluate and search.
 * Stdout is for the protocol: print your own notes on System.err.
 */
public final class Bot {
    private static final int MAX_DEPTH = 2;

    // The rules. A cell is row * size + column, counted from the top-left.

    private static final int EMPTY = 0;
    private static final int RED = 1;
    private static final int OTHER = -1; // so that -side is the opponent
    private static final int OUTSIDE = 2;
    private static final int PASS = -1;
    /** Steps down and right. The first four cross an edge: above, left, right, below. */
    private static final int[][] LINES = {
        {-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1},
    };
    private static final int EDGES = 4;

    private Bot() { }

    /** A board and the side to move. It never changes: play makes a new one. */
    private static final class Position {
        private final boolean towers;
        private final int size;
        private final int[] board;
        private final int mover;

        Position(boolean towers, int size, int[] board, int mover) {
            this.towers = towers;
            this.size = size;
            this.board = board;
            this.mover = mover;
        }

        /** What lies some steps from a cell along a line. */
        int look(int cell, int[] line, int steps) {
            int row = cell / size + steps * line[0];
            int column = cell % size + steps * line[1];
            boolean inside = row >= 0 && row < size && column >= 0 && column < size;
            return inside ? board[row * size + column] : OUTSIDE;
        }

        /** The side's cells that share an edge with this one. */
        List<Integer> touching(int cell, int side) {
            List<Integer> cells = new ArrayList<>();
            for (int edge = 0; edge < EDGES; edge++) {
                if (look(cell, LINES[edge], 1) == side) {
                    cells.add(cell + LINES[edge][0] * size + LINES[edge][1]);
                }
            }
            return cells;
        }

        /** Towers: Red's towers in sight of the cell, minus the other side's. */
        int influence(int cell) {
            int total = 0;
            for (int[] line : LINES) {
                int seen = EMPTY;
                for (int steps = 1; seen == EMPTY; steps++) {
                    seen = look(cell, line, steps);
                }
                total += seen == OUTSIDE ? 0 : seen;
            }
            return total;
        }

        List<Integer> placements(int side) {
            List<Integer> cells = new ArrayList<>();
            for (int cell = 0; cell < board.length; cell++) {
                if (board[cell] == EMPTY
                        && (towers ? side * influence(cell) > 0 : !touching(cell, side).isEmpty())) {
                    cells.add(cell);
                }
            }
            return cells;
        }

        /** The placements, or a forced pass, or nothing once the game is over. */
        List<Integer> moves() {
            List<Integer> moves = placements(mover);
            if (moves.isEmpty() && !placements(-mover).isEmpty()) {
                moves.add(PASS);
            }
            return moves;
        }

        Position play(int move) {
            int[] next = board.clone();
            if (move != PASS) {
                next[move] = mover;
                if (!towers && touching(move, mover).size() >= 2) {
                    for (int cell : touching(move, -mover)) {
                        if (touching(cell, -mover).size() <= 1) {
                            next[cell] = mover; // only the first weak cell is captured
                            break;
                        }
                    }
                }
            }
            return new Position(towers, size, next, -mover);
        }

        /** The mover's cells minus the opponent's. */
        int margin() {
            int total = 0;
            for (int owner : board) {
                total += owner;
            }
            return mover * total;
        }

        String name(int move) {
            return move == PASS ? "pass" : "" + (char) ('a' + move % size) + (size - move / size);
        }

        int parse(String name) {
            return "pass".equals(name) ? PASS : (size - (name.charAt(1) - '0')) * size + name.charAt(0) - 'a';
        }
    }

    private static Position fromFen(boolean towers, String rows, String mover) {
        int size = rows.split("/").length;
        int[] board = new int[size * size];
        int cell = 0;
        for (char letter : rows.replace("/", "").toCharArray()) {
            if (Character.isDigit(letter)) {
                cell += letter - '0';
            } else {
                board[cell++] = letter == 'r' ? RED : OTHER;
            }
        }
        return new Position(towers, size, board, "r".equals(mover) ? RED : OTHER);
    }

    private static Position start(boolean towers, int chosenSize) {
        int usualSize = towers ? 8 : 6;
        int size = chosenSize == 0 ? usualSize : chosenSize;
        String top = towers ? "r" + (size - 2) + "g" : "r" + (size - 1);
        String bottom = towers ? "g" + (size - 2) + "r" : (size - 1) + "b";
        return fromFen(towers, top + "/" + (size + "/").repeat(size - 2) + bottom, "r");
    }

    /** Counts move sequences, so that foothold check can test the rules above. */
    private static long perft(Position position, int depth) {
        if (depth <= 0) {
            return 1;
        }
        long total = 0;
        for (int move : position.moves()) {
            total += perft(position.play(move), depth - 1);
        }
        return total;
    }

    // The player.

    /** How good the position is for the side to move. */
    private static int evaluate(Position position) {
        return position.margin();
    }

    /** The same for a game that is over. A win is worth more than any evaluation. */
    private static int finished(Position position) {
        return position.margin() + 10_000 * Integer.signum(position.margin());
    }

    /** Minimax: a position is worth the best of its moves, seen from the other side. */
    private static int search(Position position, int depth, long deadline) throws TimeoutException {
        if (now() > deadline) {
            throw new TimeoutException();
        }
        List<Integer> moves = position.moves();
        if (moves.isEmpty()) {
            return finished(position);
        }
        if (depth == 0) {
            return evaluate(position);
        }
        int best = -Integer.MAX_VALUE;
        for (int move : moves) {
            best = Math.max(best, -search(position.play(move), depth - 1, deadline));
        }
        return best;
    }

    /** Searches deeper and deeper, and plays the choice of the last finished depth. */
    private static String choose(Position position, int maxDepth, long deadline) {
        List<Integer> moves = position.moves();
        if (moves.isEmpty()) {
            return "(none)";
        }
        Collections.shuffle(moves);
        int chosen = moves.get(0);
        try {
            for (int depth = 0; depth < maxDepth; depth++) {
                List<Integer> scores = new ArrayList<>();
                for (int move : moves) {
                    scores.add(-search(position.play(move), depth, deadline));
                }
                chosen = moves.get(scores.indexOf(Collections.max(scores)));
            }
        } catch (TimeoutException late) {
            return position.name(chosen);
        }
        return position.name(chosen);
    }

    /** The time in milliseconds. */
    private static long now() {
        return System.nanoTime() / 1_000_000;
    }

    // The protocol.

    /** Reads "position startpos" or "position fen ROWS MOVER", then any "moves". */
    private static Position readPosition(boolean towers, int size, List<String> words) {
        Position position =
                words.contains("startpos") ? start(towers, size) : fromFen(towers, words.get(2), words.get(3));
        if (words.contains("moves")) {
            for (String name : words.subList(words.indexOf("moves") + 1, words.size())) {
                position = position.play(position.parse(name));
            }
        }
        return position;
    }

    private static int number(List<String> words, String name, int otherwise) {
        return words.contains(name) ? Integer.parseInt(words.get(words.indexOf(name) + 1)) : otherwise;
    }

    private static void go(Position position, List<String> words) {
        if (words.contains("perft")) {
            long total = 0;
            for (int move : position.moves()) {
                long count = perft(position.play(move), number(words, "perft", 1) - 1);
                total += count;
                System.out.println(position.name(move) + ": " + count);
            }
            System.out.println("Nodes searched: " + total);
            return;
        }
        // With no limit this comes to half a second, so "stop" is never long in waiting.
        int clock = number(words, position.mover == RED ? "p1time" : "p2time", 12_500);
        long deadline = now() + 8L * number(words, "movetime", clock / 20) / 10;
        if (words.size() == 3 && words.contains("depth")) { // a depth alone is searched to its end
            deadline = Long.MAX_VALUE;
        }
        System.out.println("bestmove " + choose(position, number(words, "depth", MAX_DEPTH), deadline));
    }

    /** Answers commands until "quit" or the end of the input, and ignores those that it does not know. */
    public static void main(String[] args) throws IOException {
        boolean towers = false;
        int size = 0;
        Position position = start(towers, size);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            List<String> words = List.of(line.trim().toLowerCase(Locale.ROOT).split("\\s+"));
            switch (words.get(0)) {
                case "ugi":
                    System.out.println("id name Java starter\nugiok");
                    break;
                case "isready":
                    System.out.println("readyok");
                    break;
                case "setoption":
                    if (words.indexOf("game") == 2) {
                        towers = words.contains("towers");
                    } else if (words.indexOf("size") == 2) {
                        size = number(words, "value", 0);
                    }
                    break;
                case "position":
                    position = readPosition(towers, size, words);
                    break;
                case "go":
                    go(position, words);
                    break;
                case "quit":
                    return;
                default:
                    break;
            }
            System.out.flush(); // or the reply may wait in a buffer, and the game is lost
        }
    }
}
