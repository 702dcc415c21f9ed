#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>

#include "cli/progress_line.h"

namespace diorama::cli {

// "12 s", "4 min", "2 h 05 min".
std::string RoughDuration(double seconds);

// Counts a batch's scenes and tells the user: on a terminal in one changing line, and in a log with
// a line now and then. Thread-safe.
class BatchReport {
 public:
  // `to_make` leaves out the scenes that were there already.
  explicit BatchReport(int to_make) : to_make_(to_make) {}

  void Made();
  // Prints `error`, unless it has been printed before.
  void Failed(const std::string& error);

  // Wipes the progress line. Call these when the work has ended.
  void Finish() { progress_.Wipe(); }
  int made() const { return made_; }
  int failed() const { return failed_; }
  double Seconds() const;

 private:
  using Clock = std::chrono::steady_clock;

  void Show();

  const int to_make_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Clock::time_point last_shown_ = start_;
  int made_ = 0;
  int failed_ = 0;
  std::set<std::string> printed_;
  ProgressLine progress_;
};

}  // namespace diorama::cli
