#pragma once

#include <string>

namespace diorama::cli {

// One line on stderr that is rewritten as work goes on, and wiped with this object. It shows only
// on a terminal, so logs and pipes stay clean.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { Wipe(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  bool on_terminal() const { return on_terminal_; }

  void Show(const std::string& text);

  // Makes way for a message.
  void Wipe();

 private:
  bool on_terminal_;
  bool showing_ = false;
};

}  // namespace diorama::cli
