// A story's text as words and sentences, and the faults that are found in it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/types/span.h"

namespace diorama::sentences {

// Counted from 1, in code points. The end is one past the last.
struct Position {
  int line = 0;
  int column = 0;

  friend auto operator<=>(const Position&, const Position&) = default;
};

// A word, a mark such as a comma, or all that stands in quotation marks.
struct Token {
  std::string word;  // In lower case; empty for a quotation.
  std::string text;  // As written, without quotation marks.
  Position start;
  Position end;
  // One bit, chosen by `word`, so that most patterns are ruled out without comparing words.
  uint64_t bit = 0;

  bool quoted() const { return word.empty(); }
  bool capitalised() const { return !quoted() && word[0] != text[0]; }
};

using Words = absl::Span<const Token>;

struct Sentence {
  std::vector<Token> tokens;
  // The clauses of a rule: what follows its colon.
  std::vector<Sentence> body;
  // A quotation that follows it alone; one token or none.
  std::vector<Token> quotation;
  int indent = 0;            // Of the line that it starts on.
  bool opens_block = false;  // It ends in a colon.
};

struct Fault {
  Position start;
  Position end;
  std::string message;
  bool warning = false;
};

// A reader goes on after a fault, so that an author sees many at once.
class Faults {
 public:
  // Each is false, for a reader to return.
  bool Fail(Words at, std::string message) { return Add(at, std::move(message), false); }
  bool Warn(Words at, std::string message) { return Add(at, std::move(message), true); }

  bool failed() const { return errors_ > 0; }
  // So many that reading on is of no use.
  bool full() const;
  const std::vector<Fault>& all() const { return all_; }

 private:
  bool Add(Words at, std::string message, bool warning);

  std::vector<Fault> all_;
  size_t errors_ = 0;
};

inline constexpr size_t kMaxSentenceWords = 150;

// `text` is UTF-8. Comments and headings are left out.
std::vector<Sentence> ReadSentences(const std::string& text, Faults& faults);

// The words of `text`, which has no full stops, all placed at `at`.
std::vector<Token> WordsAt(const std::string& text, const Token& at);

uint64_t BitOf(const std::string& word);

// As written, and in lower case.
std::string TextOf(Words words);
std::string KeyOf(Words words);

// In quotation marks, for a message.
std::string Shown(Words words);

// As a name in PDDL: "Martha's old key" is "marthas-old-key".
std::string PddlName(const std::string& words);

std::vector<Token> Joined(Words first, Words second, Words third = {});

}  // namespace diorama::sentences
