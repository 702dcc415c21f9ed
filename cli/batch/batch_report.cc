#include "cli/batch/batch_report.h"

#include <cmath>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace diorama::cli {
namespace {

constexpr std::chrono::milliseconds kTerminalInterval(100);
constexpr std::chrono::milliseconds kLogInterval(10'000);

}  // namespace

std::string RoughDuration(double seconds) {
  if (seconds < 100) return absl::StrFormat("%.0f s", std::ceil(seconds));
  const int64_t minutes = std::llround(seconds / 60);
  if (minutes < 60) return absl::StrCat(minutes, " min");
  return absl::StrFormat("%d h %02d min", minutes / 60, minutes % 60);
}

double BatchReport::Seconds() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

void BatchReport::Made() {
  const std::lock_guard lock(mutex_);
  ++made_;
  Show();
}

void BatchReport::Failed(const std::string& error) {
  const std::lock_guard lock(mutex_);
  ++failed_;
  if (printed_.insert(error).second) {
    progress_.Wipe();
    std::cerr << error + "\n";
  }
  Show();
}

void BatchReport::Show() {
  const auto interval = progress_.on_terminal() ? kTerminalInterval : kLogInterval;
  if (made_ == 0 || Clock::now() - last_shown_ < interval) return;
  last_shown_ = Clock::now();
  // Failures take no time, so they say nothing of the pace.
  const double pace = Seconds() / made_;
  const std::string text =
      absl::StrFormat("%d of %d scenes%s, %.1f a second, %s left", made_ + failed_, to_make_,
                      failed_ > 0 ? absl::StrCat(" (", failed_, " failed)") : "", 1 / pace,
                      RoughDuration(pace * (to_make_ - made_ - failed_)));
  if (progress_.on_terminal()) {
    progress_.Show(text);
  } else {
    std::cerr << text + "\n";
  }
}

}  // namespace diorama::cli
