#include "services/mediator/adapters/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/utf8.h"

namespace diorama::adapters {
namespace {

using planner::Clock;

constexpr rlim_t kMaxFileBytes = rlim_t{512} << 20;
constexpr int64_t kYearSeconds = int64_t{365} * 24 * 3600;
constexpr std::chrono::milliseconds kPollPeriod(2);
constexpr int kPollsBetweenMemoryChecks = 10;
// A JVM sizes its heap by the machine's memory, unless it is told of less. The rest is for its
// code.
constexpr char kJavaOptions[] = "JAVA_TOOL_OPTIONS=-XX:MaxRAMPercentage=70 -XX:MaxRAM=";
// The rest of a server's environment may hold its secrets.
constexpr std::array kPassedVariables = {"PATH",      "HOME",       "LANG",           "LC_ALL",
                                         "JAVA_HOME", "PYTHONPATH", "LD_LIBRARY_PATH"};

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool Redirect(int descriptor, const char* file, int flags) {
  return dup2(open(file, flags, 0600), descriptor) == descriptor;
}

template <typename Resource>
bool Limit(Resource resource, rlim_t most) {
  rlimit limit = {};
  if (getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  return setrlimit(resource, &limit) == 0;
}

// Between fork and exec in a threaded process, so it may not allocate. Returns only if it fails.
void ExecInChild(char** words, char** variables, const char* folder, rlim_t cpu_seconds) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  signal(SIGPIPE, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The limit on CPU time ends what would be left running if this process were killed.
  if (setsid() < 0 || chdir(folder) != 0 || !Redirect(STDIN_FILENO, "/dev/null", O_RDONLY) ||
      !Redirect(STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT) ||
      !Redirect(STDERR_FILENO, "stderr", O_WRONLY | O_CREAT) ||
      !Limit(RLIMIT_FSIZE, kMaxFileBytes) || !Limit(RLIMIT_CPU, cpu_seconds) ||
      !Limit(RLIMIT_CORE, 0)) {
    return;
  }
  close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  execvpe(words[0], words, variables);
}

// It is left unreaped, so that its number still names its session.
bool HasEnded(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

std::vector<pid_t> ProcessesIn(pid_t session) {
  std::vector<pid_t> processes;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; entry != end;
       entry.increment(error)) {
    pid_t process = 0;
    if (absl::SimpleAtoi(entry->path().filename().string(), &process) &&
        getsid(process) == session) {
      processes.push_back(process);
    }
  }
  return processes;
}

// What is in use, and no file backs. A limit of the kernel's would count what is only reserved,
// which for a JVM is so much that it would not start.
size_t BytesUsedIn(pid_t session) {
  size_t pages = 0;
  for (const pid_t process : ProcessesIn(session)) {
    std::ifstream sizes(absl::StrCat("/proc/", process, "/statm"));
    if (size_t all = 0, resident = 0, shared = 0; sizes >> all >> resident >> shared) {
      pages += resident - shared;
    }
  }
  return pages * getpagesize();
}

ChildExit Await(pid_t child, const planner::Limits& limits) {
  ChildExit ending;
  for (int64_t poll = 1; !ending.stopped && !HasEnded(child); ++poll) {
    std::this_thread::sleep_for(kPollPeriod);
    if (Clock::now() > limits.deadline || (limits.cancelled && limits.cancelled())) {
      ending.stopped = planner::Outcome::kOutOfTime;
    } else if (poll % kPollsBetweenMemoryChecks == 0 && BytesUsedIn(child) > limits.memory_bytes) {
      ending.stopped = planner::Outcome::kOutOfMemory;
    }
  }
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  // A wrapper such as `timeout` makes a group of its own.
  for (const pid_t process : ProcessesIn(child)) kill(process, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (WIFEXITED(status)) ending.exit_status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) ending.signal = WTERMSIG(status);
  return ending;
}

}  // namespace

int64_t SecondsLeft(const planner::Limits& limits) {
  const auto left = std::chrono::ceil<std::chrono::seconds>(limits.deadline - Clock::now());
  return std::clamp<int64_t>(left.count(), 1, kYearSeconds);
}

absl::StatusOr<ChildExit> RunChild(const std::vector<std::string>& command,
                                   const std::filesystem::path& folder,
                                   const planner::Limits& limits) {
  std::vector<std::string> words = command;
  std::vector<std::string> variables = {"TMPDIR=" + folder.string(),
                                        absl::StrCat(kJavaOptions, limits.memory_bytes)};
  for (const char* name : kPassedVariables) {
    if (const char* value = std::getenv(name)) variables.push_back(absl::StrCat(name, "=", value));
  }
  std::vector<char*> word_pointers = Pointers(words);
  std::vector<char*> variable_pointers = Pointers(variables);
  const rlim_t cpu_seconds = (SecondsLeft(limits) + 1) * sysconf(_SC_NPROCESSORS_ONLN);
  const auto cannot_run = [&](int error) {
    return absl::InternalError("cannot run " + Quoted(command[0]) + ": " + std::strerror(error));
  };

  // Closed by a successful exec; else it carries the error.
  std::array<int, 2> report = {};
  if (pipe2(report.data(), O_CLOEXEC) != 0) return cannot_run(errno);
  const pid_t child = fork();
  if (child == 0) {
    ExecInChild(word_pointers.data(), variable_pointers.data(), folder.c_str(), cpu_seconds);
    const int error = errno;
    _exit(write(report[1], &error, sizeof error) > 0 ? 127 : 126);
  }
  int error = child < 0 ? errno : 0;
  close(report[1]);
  if (child > 0) TEMP_FAILURE_RETRY(read(report[0], &error, sizeof error));
  close(report[0]);
  if (child < 0) return cannot_run(error);
  const ChildExit ending = Await(child, limits);
  if (error != 0) return cannot_run(error);
  return ending;
}

}  // namespace diorama::adapters
