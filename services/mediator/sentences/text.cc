#include "services/mediator/sentences/text.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/utf8.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

constexpr size_t kMaxErrors = 30;
constexpr size_t kMaxFaults = 60;
constexpr int kTabWidth = 4;

// The first or only token on a line says how the line starts.
struct Scanned {
  Token token;
  bool starts_line = false;
  bool starts_paragraph = false;
  int indent = 0;
};

bool IsLetter(char c) { return absl::ascii_isalnum(c) || (c & 0x80) != 0; }

// One space for each line break in a quotation, and two breaks for a blank line.
std::string Unwrapped(std::string_view text) {
  std::string out;
  for (size_t i = 0; i < text.size();) {
    int breaks = 0;
    size_t end = i;
    for (; end < text.size() && absl::ascii_isspace(text[end]); ++end) breaks += text[end] == '\n';
    if (end == i) {
      out += text[end++];
    } else if (!out.empty() && end < text.size()) {
      out += breaks > 1 ? "\n\n" : " ";
    }
    i = end;
  }
  return out;
}

class Scanner {
 public:
  Scanner(const std::string& text, Faults& faults) : text_(text), faults_(faults) {}

  std::vector<Scanned> Scan() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      const bool is_bullet = breaks_ > 0 && (c == '-' || c == '*') && Next(1) == ' ';
      if (c == '\n') {
        ++breaks_;
        indent_ = 0;
        Advance();
      } else if (c == '#' && breaks_ > 0) {
        while (at_ < text_.size() && text_[at_] != '\n') Advance();
      } else if (c == '[') {
        SkipComment();
      } else if (c == '"') {
        ReadQuotation();
      } else if (IsLetter(c)) {
        ReadWord();
      } else if (std::string_view(".,:;!?()]").find(c) != std::string_view::npos) {
        const Position start = position_;
        Advance();
        Add(std::string(1, c), start, false);
      } else {
        if (breaks_ > 0 && (c == ' ' || c == '\t' || is_bullet))
          indent_ += c == ' ' ? 1 : kTabWidth;
        Advance();
      }
    }
    return std::move(tokens_);
  }

 private:
  char Next(size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

  void Advance() {
    if (text_[at_++] == '\n') {
      position_ = {position_.line + 1, 1};
    } else if ((Next(0) & 0xc0) != 0x80) {
      ++position_.column;
    }
  }

  void Add(std::string text, Position start, bool quoted) {
    Token token{quoted ? "" : absl::AsciiStrToLower(text), std::move(text), start, position_};
    token.bit = BitOf(token.word);
    tokens_.push_back({std::move(token), breaks_ > 0, breaks_ > 1, indent_});
    breaks_ = 0;
  }

  void GiveUp(Position start, const char* message) {
    faults_.Fail({Token{.start = start, .end = {start.line, start.column + 1}}}, message);
    at_ = text_.size();
    // The sentence that it is in cannot be read either.
    while (!tokens_.empty() && tokens_.back().token.word != "." && !tokens_.back().token.quoted())
      tokens_.pop_back();
  }

  void SkipComment() {
    const Position start = position_;
    for (int depth = 0; at_ < text_.size();) {
      depth += (text_[at_] == '[') - (text_[at_] == ']');
      Advance();
      if (depth > 0) continue;
      // A comment on a line of its own makes no blank line.
      if (breaks_ == 1 && Next(0) == '\n') breaks_ = 0;
      return;
    }
    GiveUp(start, "this comment never ends; close it with ]");
  }

  void ReadQuotation() {
    const Position start = position_;
    const size_t end = text_.find('"', at_ + 1);
    // A mark with a space before it and a letter after it opens the next quotation.
    if (end == std::string::npos || (absl::ascii_isspace(text_[end - 1]) &&
                                     end + 1 < text_.size() && IsLetter(text_[end + 1]))) {
      return GiveUp(start,
                    "this quotation never ends; close it with \", and use ' for speech inside it");
    }
    std::string inside = Unwrapped(std::string_view(text_).substr(at_ + 1, end - at_ - 1));
    while (at_ <= end) Advance();
    Add(std::move(inside), start, true);
  }

  void ReadWord() {
    const Position start = position_;
    const size_t first = at_;
    while (IsLetter(Next(0)) || (Next(0) == '-' && IsLetter(Next(1))) ||
           (Next(0) == '\'' && (IsLetter(Next(1)) || text_[at_ - 1] == 's'))) {
      Advance();
    }
    const std::string word = text_.substr(first, at_ - first);
    // In the heading, "by A. Writer" has no full stop.
    const bool is_initial = word.size() == 1 && Next(1) == ' ' && tokens_.size() > 1 &&
                            tokens_[1].token.word == "by" &&
                            tokens_[1].token.start.line == start.line;
    const bool is_title =
        Next(0) == '.' && (is_initial || IsOneOf(word, "Mr|Mrs|Ms|Dr|St|Prof|Capt|Sgt|Lt|Rev"));
    if (is_title) Advance();
    Add(is_title ? word + "." : word, start, false);
  }

  const std::string& text_;
  Faults& faults_;
  size_t at_ = 0;
  Position position_ = {1, 1};
  int breaks_ = 2;
  int indent_ = 0;
  std::vector<Scanned> tokens_;
};

// What stands between two full stops, semicolons or colons.
struct Piece {
  Sentence sentence;
  char ends_with = '.';
  bool starts_paragraph = false;
};

bool IsHeading(absl::Span<const Scanned> rest) {
  if (!rest[0].starts_line || !IsOneOf(rest[0].token.word, "volume|book|part|chapter|section"))
    return false;
  for (size_t i = 1; i < rest.size() && !rest[i].starts_line; ++i) {
    if (IsOneOf(rest[i].token.word, "is|are") && !absl::ascii_isdigit(rest[1].token.text[0]))
      return false;
  }
  return true;
}

// Whether a piece that has no closing mark ends before `next` all the same.
bool EndsBefore(const Sentence& so_far, const Scanned& next, bool in_block) {
  const Token& last = so_far.tokens.back();
  const bool goes_on = !next.token.capitalised() && !next.token.quoted();
  if (next.starts_paragraph) return true;
  if (last.quoted() && !goes_on) {
    const size_t mark = last.text.find_last_not_of("')]");
    const bool is_whole = mark != std::string::npos && IsOneOf({last.text[mark]}, ".|!|?");
    if (is_whole || so_far.tokens.size() == 1 || next.token.capitalised()) return true;
  }
  if (!next.starts_line) return false;
  if (IsOneOf(last.word, ",|and|or|the|a|an|of|in|on|to|is|are|when|if|with|that|called|say|by"))
    return false;
  if (IsOneOf(next.token.text, "and|or|but|when|until|unless|about|by") || next.token.quoted())
    return so_far.tokens[0].quoted() && next.token.quoted();
  return in_block || so_far.tokens[0].quoted() ||
         IsOneOf(next.token.text, "The|A|An|It|He|She|They|There|To|When|After|Instead|You");
}

std::vector<Piece> Pieces(std::vector<Scanned> tokens) {
  std::vector<Piece> pieces;
  Piece piece;
  int block_indent = -1;  // Of the rule whose clauses stand a line each.
  const auto end = [&](char mark) {
    piece.ends_with = mark;
    piece.sentence.opens_block = mark == ':';
    if (mark == ':' && block_indent < 0) block_indent = piece.sentence.indent;
    if (!piece.sentence.tokens.empty()) pieces.push_back(std::move(piece));
    piece = {};
  };
  for (size_t i = 0; i < tokens.size(); ++i) {
    Scanned& next = tokens[i];
    if (next.starts_line && next.indent <= block_indent) block_indent = -1;
    const bool in_block = block_indent >= 0 && next.indent <= piece.sentence.indent;
    if (!piece.sentence.tokens.empty() && EndsBefore(piece.sentence, next, in_block)) end('.');
    if (piece.sentence.tokens.empty()) {
      if (IsHeading(absl::MakeSpan(tokens).subspan(i))) {
        while (i + 1 < tokens.size() && !tokens[i + 1].starts_line) ++i;
        continue;
      }
      piece.sentence.indent = next.indent;
      piece.starts_paragraph = next.starts_paragraph;
    }
    if (IsOneOf(next.token.word, ".|!|?|;|:")) {
      end(next.token.word == ";" || next.token.word == ":" ? next.token.word[0] : '.');
    } else {
      piece.sentence.tokens.push_back(std::move(next.token));
    }
  }
  end('.');
  return pieces;
}

bool IsClauseOf(const Sentence& head, const Piece& before, const Piece& piece) {
  const std::string& first = piece.sentence.tokens[0].word;
  if (before.ends_with == ':') return true;
  const bool is_rule = head.opens_block || !head.body.empty() ||
                       IsOneOf(head.tokens[0].word, "instead|after|before|when|whenever|if|to");
  if (is_rule && piece.sentence.indent > head.indent) return true;
  if (piece.starts_paragraph) return false;
  return (is_rule && before.ends_with == ';') ||
         IsOneOf(first, "now|then|say|otherwise|afterwards|others");
}

}  // namespace

bool Faults::full() const { return errors_ >= kMaxErrors; }

bool Faults::Add(Words at, std::string message, bool warning) {
  Fault fault{.message = std::move(message), .warning = warning};
  if (!at.empty()) {
    fault.start = at.front().start;
    fault.end = std::max(at.front().end, at.back().end);
  }
  const bool is_known = std::ranges::any_of(all_, [&](const Fault& other) {
    return other.start == fault.start && (other.warning == warning || warning);
  });
  if (is_known || (warning ? all_.size() >= kMaxFaults : full())) return false;
  errors_ += warning ? 0 : 1;
  all_.push_back(std::move(fault));
  return false;
}

std::vector<Sentence> ReadSentences(const std::string& text, Faults& faults) {
  // Each stays one code point, so that columns are the author's.
  const std::string plain = absl::StrReplaceAll(text, {{"“", "\""},
                                                       {"”", "\""},
                                                       {"„", "\""},
                                                       {"’", "'"},
                                                       {"‘", "'"},
                                                       {"\u00A0", " "},
                                                       {"\r\n", "\n"},
                                                       {"\r", "\n"},
                                                       {"•", "*"},
                                                       {"\uFEFF", ""}});
  std::vector<Piece> pieces = Pieces(Scanner(plain, faults).Scan());
  std::vector<Sentence> sentences;
  for (size_t i = 0; i < pieces.size(); ++i) {
    Sentence& next = pieces[i].sentence;
    if (next.tokens.size() > kMaxSentenceWords) {
      faults.Fail(next.tokens, absl::StrCat("this sentence has over ", kMaxSentenceWords,
                                            " words; split it with full stops"));
      continue;
    }
    Sentence* head = sentences.empty() ? nullptr : &sentences.back();
    const bool is_quotation = next.tokens.size() == 1 && next.tokens[0].quoted();
    if (head != nullptr && is_quotation && head->quotation.empty() && head->body.empty()) {
      head->quotation = std::move(next.tokens);
    } else if (head != nullptr &&
               (is_quotation ? !head->body.empty() : IsClauseOf(*head, pieces[i - 1], pieces[i]))) {
      head->body.push_back(std::move(next));
    } else {
      sentences.push_back(std::move(next));
    }
  }
  return sentences;
}

std::vector<Token> WordsAt(const std::string& text, const Token& at) {
  Faults ignored;
  std::vector<Token> words;
  for (Scanned& scanned : Scanner(text, ignored).Scan()) {
    scanned.token.start = at.start;
    scanned.token.end = at.end;
    words.push_back(std::move(scanned.token));
  }
  words.resize(std::min(words.size(), kMaxSentenceWords));
  return words;
}

uint64_t BitOf(const std::string& word) {
  uint32_t hash = 0;
  for (const char c : word) hash = hash * 31 + static_cast<unsigned char>(c);
  return uint64_t{1} << (hash % 61);
}

std::string TextOf(Words words) {
  std::string text;
  for (const Token& token : words) {
    if (!text.empty() && text.back() != '(' && token.word != "," && token.word != ")") text += ' ';
    text += token.quoted() ? '"' + token.text + '"' : token.text;
  }
  return text;
}

std::string KeyOf(Words words) {
  std::string key;
  for (const Token& token : words) {
    if (!key.empty()) key += ' ';
    key += token.quoted() ? "\"" : token.word;
  }
  return key;
}

std::string Shown(Words words) { return Quoted(TextOf(words)); }

std::string PddlName(const std::string& words) {
  std::string name;
  for (const char c : words) {
    if (IsLetter(c)) {
      name += absl::ascii_tolower(c);
    } else if (c != '\'' && !name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name;
}

std::vector<Token> Joined(Words first, Words second, Words third) {
  std::vector<Token> all;
  for (const Words part : {first, second, third}) all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace diorama::sentences
