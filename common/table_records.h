#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

// `text` without the white space at its ends, no-break and zero-width spaces included.
std::string_view TrimCell(std::string_view text);

// Splits UTF-8 text into records of cells. The text must outlive it.
class RecordReader {
 public:
  struct Record {
    int line = 0;
    std::vector<std::string> cells;  // Trimmed.
    std::string problem;
    // Its line starts with '#', so it may be a comment.
    bool hashed = false;
  };

  RecordReader(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  // Reads the next record that is neither blank nor the fence of Markdown, into the room that
  // `record` has. False at the end.
  bool Next(Record& record);

  // Of the next record.
  int line() const { return line_; }

 private:
  // `line` is its first, and has been taken.
  void ReadQuotedRecord(std::string_view line, Record& record);
  // With its end.
  std::string_view TakeLine();

  std::string_view rest_;
  char delimiter_;
  int line_ = 1;
};

}  // namespace diorama
