#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace diorama {

// The path of one of the project's programs: "diorama-placer".
std::string Program(const std::string& name);

// A child process. It is killed with this object, or with the thread that started it.
class Process {
 public:
  // Its DIORAMA_HOME is `folder`, and its output goes to a log there.
  Process(std::vector<std::string> command, std::filesystem::path folder)
      : command_(std::move(command)), folder_(std::move(folder)) {
    Start();
  }
  ~Process() { Kill(); }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Again, after it has ended.
  void Start();
  void Signal(int signal) const;
  // Returns when all its threads have stopped. SIGCONT lets them go on.
  void Freeze() const;
  // Its exit status, or 128 and the signal that ended it.
  int Wait();
  void Kill();

  // Of its latest run.
  std::string Log() const;
  // The address in its log after `words` such as "gRPC on ". It waits for that line.
  std::string AddressAfter(const std::string& words) const;

  double CpuSeconds() const;
  double ResidentMegabytes() const;

 private:
  std::vector<std::string> command_;
  std::filesystem::path folder_;
  pid_t id_ = 0;
};

}  // namespace diorama
