#include "services/assets/import/zip_archive.h"

#include <zip.h>

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace diorama::assets {

ZipArchive::ZipArchive(zip* archive) : archive_(archive, zip_discard) {}

absl::StatusOr<ZipArchive> ZipArchive::Open(const std::filesystem::path& path) {
  int code = 0;
  if (zip* archive = zip_open(path.c_str(), ZIP_RDONLY, &code)) return ZipArchive(archive);
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string message = absl::StrCat(path.string(), ": ", zip_error_strerror(&error));
  zip_error_fini(&error);
  return absl::InvalidArgumentError(message);
}

std::vector<std::string> ZipArchive::Names() const {
  std::vector<std::string> names;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
    const char* name = zip_get_name(archive_.get(), i, 0);
    if (name != nullptr && !std::string_view(name).ends_with('/')) names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

absl::StatusOr<std::string> ZipArchive::Read(const std::string& name) const {
  zip_stat_t entry;
  if (zip_stat(archive_.get(), name.c_str(), 0, &entry) != 0 &&
      zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) {
    return absl::NotFoundError(absl::StrCat(name, " is not in the archive"));
  }
  if (entry.size > kMaxModelFileBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat(name, " is over the limit of ", kMaxModelFileBytes >> 20, " MB"));
  }
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
  std::string bytes(entry.size, '\0');
  // libzip checks the CRC when a read meets the end.
  char past_end = 0;
  if (file == nullptr || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &past_end, 1) != 0) {
    return absl::InvalidArgumentError(absl::StrCat(name, " is damaged or has a password"));
  }
  return bytes;
}

}  // namespace diorama::assets
