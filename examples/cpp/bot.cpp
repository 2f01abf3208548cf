// A starter bot for Age of Cotanak and Towers of Influence, rules included.
//
//     g++ -O2 -std=c++17 -o bot bot.cpp
//     foothold check ./bot
//     foothold match ./bot medium
//     foothold grade ./bot
//
// It looks two moves ahead and counts cells. Make it stronger in evaluate and search.
// Stdout is for the protocol: print your own notes on std::cerr.

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <iostream>
#include <iterator>
#include <limits>
#include <numeric>
#include <random>
#include <sstream>
#include <string>
#include <vector>

constexpr int MAX_DEPTH = 2;

// The rules. A cell is row * size + column, counted from the top-left.

constexpr int EMPTY = 0, RED = 1, OTHER = -1;  // so that -side is the opponent
constexpr int OUTSIDE = 2;
constexpr int PASS = -1;

struct Line {
    int down, right;
};
constexpr Line EDGES[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};  // above, left, right, below
constexpr Line LINES[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

struct Position {
    bool towers = false;
    int size = 0;
    int mover = RED;
    std::array<int, 64> board{};

    // What lies some steps from a cell along a line.
    int look(int cell, Line line, int steps) const {
        int row = cell / size + steps * line.down, column = cell % size + steps * line.right;
        bool inside = row >= 0 && row < size && column >= 0 && column < size;
        return inside ? board[row * size + column] : OUTSIDE;
    }

    // The side's cells that share an edge with this one.
    std::vector<int> touching(int cell, int side) const {
        std::vector<int> cells;
        for (Line edge : EDGES) {
            if (look(cell, edge, 1) == side) cells.push_back(cell + edge.down * size + edge.right);
        }
        return cells;
    }

    // Towers: Red's towers in sight of the cell, minus the other side's.
    int influence(int cell) const {
        int total = 0;
        for (Line line : LINES) {
            int seen = EMPTY;
            for (int steps = 1; seen == EMPTY; steps++) seen = look(cell, line, steps);
            if (seen != OUTSIDE) total += seen;
        }
        return total;
    }

    std::vector<int> placements(int side) const {
        std::vector<int> cells;
        for (int cell = 0; cell < size * size; cell++) {
            if (board[cell] != EMPTY) continue;
            if (towers ? side * influence(cell) > 0 : !touching(cell, side).empty()) cells.push_back(cell);
        }
        return cells;
    }

    // The placements, or a forced pass, or nothing once the game is over.
    std::vector<int> moves() const {
        std::vector<int> own = placements(mover);
        if (own.empty() && !placements(-mover).empty()) own.push_back(PASS);
        return own;
    }

    Position play(int move) const {
        Position next = *this;
        next.mover = -mover;
        if (move == PASS) return next;
        next.board[move] = mover;
        if (!towers && touching(move, mover).size() >= 2) {
            std::vector<int> enemies = touching(move, -mover);
            auto weak = std::find_if(enemies.begin(), enemies.end(),
                                     [this](int cell) { return touching(cell, -mover).size() <= 1; });
            if (weak != enemies.end()) next.board[*weak] = mover;  // only the first is captured
        }
        return next;
    }

    // The mover's cells minus the opponent's.
    int margin() const { return mover * std::accumulate(board.begin(), board.end(), 0); }

    std::string name(int move) const {
        if (move == PASS) return "pass";
        return static_cast<char>('a' + move % size) + std::to_string(size - move / size);
    }

    int parse(const std::string& text) const {
        return text == "pass" ? PASS : (size - (text[1] - '0')) * size + text[0] - 'a';
    }
};

Position from_fen(bool towers, const std::string& rows, const std::string& mover) {
    int size = 1 + static_cast<int>(std::count(rows.begin(), rows.end(), '/'));
    Position position{towers, size, mover == "r" ? RED : OTHER};
    int cell = 0;
    for (char letter : rows) {
        if (letter >= '1' && letter <= '8') {
            cell += letter - '0';
        } else if (letter != '/') {
            position.board.at(cell++) = letter == 'r' ? RED : OTHER;
        }
    }
    return position;
}

Position start(bool towers, int size) {
    if (size == 0) size = towers ? 8 : 6;
    std::string gap = std::to_string(towers ? size - 2 : size - 1);
    std::string rows = towers ? "r" + gap + "g/" : "r" + gap + "/";
    for (int row = 2; row < size; row++) rows += std::to_string(size) + "/";
    return from_fen(towers, rows + (towers ? "g" + gap + "r" : gap + "b"), "r");
}

// Counts move sequences, so that foothold check can test the rules above.
long long perft(const Position& position, int depth) {
    if (depth <= 0) return 1;
    std::vector<int> moves = position.moves();
    return std::accumulate(moves.begin(), moves.end(), 0LL, [&](long long total, int move) {
        return total + perft(position.play(move), depth - 1);
    });
}

// The player.

using Clock = std::chrono::steady_clock;
struct OutOfTime {};
constexpr int INFINITE_SCORE = std::numeric_limits<int>::max();

// How good the position is for the side to move.
int evaluate(const Position& position) { return position.margin(); }

// The same for a game that is over. A win is worth more than any evaluation.
int finished(const Position& position) {
    int margin = position.margin();
    return margin + 10'000 * std::clamp(margin, -1, 1);
}

// Minimax: a position is worth the best of its moves, seen from the other side.
int search(const Position& position, int depth, Clock::time_point deadline) {
    if (Clock::now() > deadline) throw OutOfTime{};
    std::vector<int> moves = position.moves();
    if (moves.empty()) return finished(position);
    if (depth == 0) return evaluate(position);
    int best = -INFINITE_SCORE;
    for (int move : moves) {
        int score = -search(position.play(move), depth - 1, deadline);
        best = std::max(best, score);
    }
    return best;
}

// Searches deeper and deeper, and plays the choice of the last finished depth.
std::string choose(const Position& position, int max_depth, Clock::time_point deadline) {
    static std::mt19937 chance{std::random_device{}()};
    std::vector<int> moves = position.moves();
    if (moves.empty()) return "(none)";
    std::shuffle(moves.begin(), moves.end(), chance);
    int chosen = moves[0];
    try {
        for (int depth = 0; depth < max_depth; depth++) {
            int best = chosen, best_score = -INFINITE_SCORE;
            for (int move : moves) {
                int score = -search(position.play(move), depth, deadline);
                if (score > best_score) {
                    best = move;
                    best_score = score;
                }
            }
            chosen = best;
        }
    } catch (const OutOfTime&) {
        // The unfinished depth is dropped.
    }
    return position.name(chosen);
}

// The protocol.

using Words = std::vector<std::string>;

Words split(std::string line) {
    std::transform(line.begin(), line.end(), line.begin(), [](unsigned char c) { return std::tolower(c); });
    std::istringstream stream(line);
    return {std::istream_iterator<std::string>(stream), {}};
}

// The words that follow a name, or none.
Words after(const Words& words, const std::string& name) {
    auto found = std::find(words.begin(), words.end(), name);
    return found == words.end() ? Words{} : Words(found + 1, words.end());
}

int number(const Words& words, const std::string& name, int otherwise) {
    Words rest = after(words, name);
    return rest.empty() ? otherwise : std::stoi(rest[0]);
}

// Reads "position startpos" or "position fen ROWS MOVER", then any "moves".
Position read_position(bool towers, int size, const Words& words) {
    Words fen = after(words, "fen");
    Position position = fen.empty() ? start(towers, size) : from_fen(towers, fen.at(0), fen.at(1));
    for (const std::string& name : after(words, "moves")) {
        int move = position.parse(name);
        position = position.play(move);
    }
    return position;
}

void go(const Position& position, const Words& words) {
    if (int depth = number(words, "perft", 0); depth > 0) {
        long long total = 0;
        for (int move : position.moves()) {
            long long count = perft(position.play(move), depth - 1);
            total += count;
            std::cout << position.name(move) << ": " << count << '\n';
        }
        std::cout << "Nodes searched: " << total << '\n';
        return;
    }
    // With no limit this comes to half a second, so "stop" is never long in waiting.
    int own_time = number(words, position.mover == RED ? "p1time" : "p2time", 12'500);
    std::chrono::milliseconds allowed{number(words, "movetime", own_time / 20)};
    Clock::time_point deadline = Clock::now() + allowed * 8 / 10;
    if (words.size() == 3 && words[1] == "depth") {  // a depth alone is searched to its end
        deadline = Clock::time_point::max();
    }
    std::string move = choose(position, number(words, "depth", MAX_DEPTH), deadline);
    std::cout << "bestmove " << move << '\n';
}

int main() {
    bool towers = false;
    int size = 0;
    Position position = start(false, 0);
    for (std::string line; std::getline(std::cin, line);) {
        Words words = split(line);
        std::string command = words.empty() ? "" : words[0];
        std::string option = command == "setoption" && words.size() > 2 ? words[2] : "";
        if (command == "ugi") {
            std::cout << "id name C++ starter\nugiok\n";
        } else if (command == "isready") {
            std::cout << "readyok\n";
        } else if (option == "game") {
            towers = words.back() == "towers";
        } else if (option == "size") {
            size = number(words, "value", 0);
        } else if (command == "position") {
            position = read_position(towers, size, words);
        } else if (command == "go") {
            go(position, words);
        } else if (command == "quit") {
            break;
        }
        std::cout.flush();  // or the reply waits in a buffer, and the game is lost
    }
}
