#include "tests/support/cluster/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <fstream>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "platform/files/files.h"
#include "tests/support/cluster/eventually.h"

namespace diorama {
namespace {

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string Program(const std::string& name) { return DIORAMA_BIN "/" + name; }

void Process::Start() {
  std::filesystem::create_directories(folder_);
  std::vector<std::string> variables = {"DIORAMA_HOME=" + folder_.string(),
                                        "DIORAMA_BIN=" DIORAMA_BIN};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view setting = *variable;
    if (setting.starts_with("DIORAMA_HOME=") || setting.starts_with("DIORAMA_BIN=")) continue;
    variables.emplace_back(setting);
  }
  const std::vector<char*> arguments = Pointers(command_);
  const std::vector<char*> environment = Pointers(variables);
  const int log = open((folder_ / "log").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGINT, SIG_DFL);  // A shell that ran the tests in the background ignores it.
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    execvpe(arguments[0], arguments.data(), environment.data());
    _exit(127);
  }
  close(log);
  if (id_ < 0) throw std::runtime_error("cannot start " + command_[0]);
}

void Process::Signal(int signal) const {
  if (id_ > 0) kill(id_, signal);
}

void Process::Freeze() const {
  Signal(SIGSTOP);
  siginfo_t stopped{};
  waitid(P_PID, id_, &stopped, WSTOPPED | WEXITED | WNOWAIT);
}

int Process::Wait() {
  int status = 0;
  if (id_ <= 0 || waitpid(std::exchange(id_, 0), &status, 0) < 0) return -1;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void Process::Kill() {
  Signal(SIGKILL);
  Wait();
}

std::string Process::Log() const { return ReadFile(folder_ / "log", size_t{1} << 30).value_or(""); }

std::string Process::AddressAfter(const std::string& words) const {
  if (!Eventually([&] { return Log().find(words) != std::string::npos; })) {
    throw std::runtime_error(command_[0] + " did not start: " + Log());
  }
  const std::string log = Log();
  const size_t start = log.find(words) + words.size();
  return log.substr(start, log.find_first_of(",\"\n", start) - start);
}

double Process::CpuSeconds() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(id_, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double Process::ResidentMegabytes() const {
  double size = 0;
  double resident = 0;
  std::ifstream(absl::StrCat("/proc/", id_, "/statm")) >> size >> resident;
  return resident * getpagesize() / 1e6;
}

}  // namespace diorama
