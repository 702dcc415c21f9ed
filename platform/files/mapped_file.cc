#include "platform/files/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"

namespace diorama {

absl::StatusOr<MappedFile> MappedFile::Open(const std::filesystem::path& path) {
  const auto failure = [&path] {
    const int error = errno;
    return absl::Status(
        error == ENOENT ? absl::StatusCode::kNotFound : absl::StatusCode::kFailedPrecondition,
        absl::StrCat(path.string(), ": cannot read: ", std::generic_category().message(error)));
  };
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return failure();
  const absl::Cleanup closer = [file] { close(file); };
  struct stat about{};
  if (fstat(file, &about) != 0) return failure();

  MappedFile mapped;
  mapped.size_ = about.st_size;
  if (mapped.size_ == 0) return mapped;
  void* start = mmap(nullptr, mapped.size_, PROT_READ, MAP_PRIVATE, file, 0);
  if (start == MAP_FAILED) return failure();
  mapped.start_.reset(start, [size = mapped.size_](void* pages) { munmap(pages, size); });
  return mapped;
}

}  // namespace diorama
