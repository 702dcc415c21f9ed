// What a command tells its user on stderr.
#pragma once

#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string>

#include "absl/strings/str_format.h"

namespace diorama::cli {

template <typename Notes>
void PrintNotes(const Notes& notes) {
  for (const std::string& note : notes) std::cerr << "note: " << note << "\n";
}

// "12 s", "4 min", "2 h 05 min".
inline std::string RoughDuration(double seconds) {
  if (seconds < 100) return absl::StrFormat("%.0f s", std::ceil(seconds));
  const int64_t minutes = std::llround(seconds / 60);
  if (minutes < 60) return absl::StrFormat("%d min", minutes);
  return absl::StrFormat("%d h %02d min", minutes / 60, minutes % 60);
}

// One line that is rewritten as work goes on, and wiped with this object. It shows only on a
// terminal, so logs and pipes stay clean.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine() { Wipe(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  static bool OnTerminal() {
    const char* kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
  }

  void Show(const std::string& text) {
    showing_ = OnTerminal();
    if (showing_) std::cerr << kEraseLine + text;
  }

  // Makes way for a message.
  void Wipe() {
    if (showing_) std::cerr << kEraseLine;
    showing_ = false;
  }

 private:
  static constexpr char kEraseLine[] = "\r\033[K";

  bool showing_ = false;
};

}  // namespace diorama::cli
