#include "services/assets/added/isolation.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/blobs/blob_store.h"

namespace diorama::assets {
namespace {

constexpr rlim_t kMemoryBytes = rlim_t{2} << 30;
constexpr std::chrono::milliseconds kPollPeriod(2);

// The child's exit statuses. With the first two, it has written its result or its message.
constexpr int kDone = 0;
constexpr int kRefused = 2;
constexpr int kCouldNotWrite = 3;

void LimitSelf() {
  rlim_t pages = 0;
#ifdef __linux__
  std::ifstream("/proc/self/statm") >> pages;
#endif
  const rlim_t bytes = pages * getpagesize() + kMemoryBytes;
  const rlimit memory{bytes, bytes};
  const rlimit none{0, 0};
  if (pages > 0) setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_CORE, &none);
  // A library's last words would only confuse the one line that the user gets.
  close(STDERR_FILENO);
  open("/dev/null", O_WRONLY);
}

// An exception ends the child here, and never unwinds into the parent's code.
int RunChild(const std::function<absl::StatusOr<std::string>()>& work, int output) noexcept {
  LimitSelf();
  const absl::StatusOr<std::string> result = work();
  absl::string_view rest = result.ok() ? absl::string_view(*result) : result.status().message();
  while (!rest.empty()) {
    const ssize_t written = write(output, rest.data(), rest.size());
    if (written <= 0) return kCouldNotWrite;
    rest.remove_prefix(written);
  }
  return result.ok() ? kDone : kRefused;
}

}  // namespace

absl::StatusOr<std::string> RunIsolated(const std::function<absl::StatusOr<std::string>()>& work,
                                        std::chrono::milliseconds time_limit) {
#ifdef __linux__
  std::FILE* const file = fdopen(memfd_create("result", MFD_CLOEXEC), "w+");
#else
  std::FILE* const file = std::tmpfile();
#endif
  if (file == nullptr) return absl::ResourceExhaustedError("no file could be opened");
  const absl::Cleanup close_file = [file] { std::fclose(file); };
  const int output = fileno(file);
  const pid_t child = fork();
  if (child < 0) return absl::ResourceExhaustedError("no process could be started");
  if (child == 0) _exit(RunChild(work, output));

  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  int ending = -1;
  while (waitpid(child, &ending, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      waitpid(child, &ending, 0);
      return Invalid("takes over ", time_limit.count() / 1000.0, " s to read");
    }
    std::this_thread::sleep_for(kPollPeriod);
  }
  const int status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
  if (status != kDone && status != kRefused) {
    return Invalid("is broken, or needs over 2 GB of memory to read");
  }
  const off_t size = lseek(output, 0, SEEK_END);
  if (size < 0 || std::cmp_greater(size, kMaxBlobBytes)) {
    return Invalid("is over the limit of ", kMaxBlobBytes, " bytes once it is read");
  }
  std::string bytes(size, '\0');
  if (pread(output, bytes.data(), bytes.size(), 0) != size) {
    return absl::InternalError("a child process's result cannot be read");
  }
  if (status == kRefused) return absl::InvalidArgumentError(bytes);
  return bytes;
}

absl::Status RunEachIsolated(
    size_t count, const std::function<absl::StatusOr<std::string>(size_t)>& work,
    const std::function<absl::Status(size_t, absl::StatusOr<std::string>)>& take) {
  // After either, a child starts no more.
  constexpr size_t kEnoughBytes = size_t{16} << 20;
  constexpr std::chrono::seconds kEnoughTime(1);
  bool goes_singly = false;
  for (size_t next = 0; next < count;) {
    const size_t end = goes_singly ? next + 1 : count;
    const absl::StatusOr<std::string> joined = RunIsolated([&] {
      const auto deadline = std::chrono::steady_clock::now() + kEnoughTime;
      std::string results;
      for (size_t i = next; i < end; ++i) {
        const absl::StatusOr<std::string> result = work(i);
        results += JoinTexts({std::string(result.status().message()), result.value_or("")});
        if (results.size() > kEnoughBytes || std::chrono::steady_clock::now() > deadline) break;
      }
      return results;
    });
    if (!joined.ok() && end > next + 1) {
      goes_singly = true;
    } else if (!joined.ok()) {
      RETURN_IF_ERROR(take(next++, joined.status()));
    } else {
      std::vector<std::string> texts = SplitTexts(*joined);
      for (size_t i = 0; i < texts.size(); i += 2) {
        using Result = absl::StatusOr<std::string>;
        RETURN_IF_ERROR(take(next++, texts[i].empty() ? Result(std::move(texts[i + 1]))
                                                      : absl::InvalidArgumentError(texts[i])));
      }
    }
  }
  return absl::OkStatus();
}

std::string JoinTexts(const std::vector<std::string>& texts) {
  std::string joined;
  for (const std::string& text : texts) {
    const size_t size = text.size();
    joined.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
  }
  return joined;
}

std::vector<std::string> SplitTexts(std::string_view joined) {
  std::vector<std::string> texts;
  for (size_t size = 0; joined.size() >= sizeof size;) {
    std::memcpy(&size, joined.data(), sizeof size);
    joined.remove_prefix(sizeof size + texts.emplace_back(joined.substr(sizeof size, size)).size());
  }
  return texts;
}

}  // namespace diorama::assets
