#include "cli/progress_line.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace diorama::cli {
namespace {

constexpr char kEraseLine[] = "\r\033[K";

bool CanRewriteLines() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

ProgressLine::ProgressLine() : on_terminal_(CanRewriteLines()) {}

void ProgressLine::Show(const std::string& text) {
  if (!on_terminal_) return;
  std::cerr << kEraseLine + text;
  showing_ = true;
}

void ProgressLine::Wipe() {
  if (showing_) std::cerr << kEraseLine;
  showing_ = false;
}

}  // namespace diorama::cli
