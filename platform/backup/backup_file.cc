#include "platform/backup/backup_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <fstream>
#include <optional>
#include <string_view>
#include <utility>

#include "common/status.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"

namespace diorama {
namespace {

static_assert(std::endian::native == std::endian::little);

using Kind = StoredItem::Kind;
using Numbers = std::array<uint64_t, 3>;

constexpr std::string_view kMagic = "diorama backup ";
constexpr std::string_view kFormat = "2\n";
constexpr std::string_view kFormatWithoutPictures = "1\n";
constexpr auto kEnd = static_cast<Kind>('E');
constexpr size_t kPieceBytes = size_t{1} << 20;

// All of a record but its value.
std::string HeadOf(const StoredItem& item) {
  const Numbers numbers = {item.name.size(), item.value.size(),
                           static_cast<uint64_t>(item.expires_ms)};
  std::string head(1, static_cast<char>(item.kind));
  head.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
  return head + item.name;
}

std::string NextChecksum(const std::string& before, const StoredItem& item) {
  return ContentHash(before + HeadOf(item) + ContentHash(item.value));
}

// In pieces, so that a damaged size claims no more memory than the file has bytes.
bool ReadExactly(std::istream& from, uint64_t size, std::string& bytes) {
  bytes.clear();
  while (bytes.size() < size && from) {
    const size_t start = bytes.size();
    bytes.resize(start + std::min<uint64_t>(size - start, kPieceBytes));
    from.read(&bytes[start], static_cast<std::streamsize>(bytes.size() - start));
  }
  return static_cast<bool>(from);
}

std::optional<StoredItem> ReadRecord(std::istream& from) {
  std::string head;
  Numbers numbers{};
  if (!ReadExactly(from, 1 + sizeof numbers, head)) return std::nullopt;
  std::memcpy(numbers.data(), &head[1], sizeof numbers);
  const auto [name_size, value_size, expiry] = numbers;
  StoredItem item{.kind = static_cast<Kind>(head[0]), .expires_ms = static_cast<int64_t>(expiry)};
  const bool is_known = item.kind == Kind::kValue || item.kind == Kind::kStreamEntry ||
                        item.kind == Kind::kKeptBlob || item.kind == Kind::kPicture ||
                        item.kind == kEnd;
  if (is_known && item.expires_ms >= 0 && std::max(name_size, value_size) <= kMaxBlobBytes &&
      ReadExactly(from, name_size, item.name) && ReadExactly(from, value_size, item.value)) {
    return item;
  }
  return std::nullopt;
}

bool Skip(std::istream& from, std::string_view expected) {
  std::string found;
  return ReadExactly(from, expected.size(), found) && found == expected;
}

}  // namespace

BackupWriter::BackupWriter(std::filesystem::path path)
    : file_(std::move(path), {.durable = true, .owner_only = true}) {
  unwritten_.append(kMagic).append(kFormat);
}

absl::Status BackupWriter::Add(const StoredItem& item) {
  checksum_ = NextChecksum(checksum_, item);
  unwritten_.append(HeadOf(item)).append(item.value);
  if (unwritten_.size() < kPieceBytes) return absl::OkStatus();
  RETURN_IF_ERROR(file_.Append(unwritten_));
  unwritten_.clear();
  return absl::OkStatus();
}

absl::Status BackupWriter::Finish() {
  RETURN_IF_ERROR(Add({.kind = kEnd, .value = checksum_}));
  RETURN_IF_ERROR(file_.Append(unwritten_));
  return file_.Publish();
}

absl::Status ReadBackup(std::istream& bytes, const std::string& source, const TakeItem& take) {
  if (!Skip(bytes, kMagic)) {
    return Invalid(source, ": is not a backup; give a file that `diorama backup` wrote, unpacked");
  }
  if (std::string format; !ReadExactly(bytes, kFormat.size(), format) ||
                          (format != kFormat && format != kFormatWithoutPictures)) {
    return Invalid(source, ": is in a newer format than this release reads; update Diorama");
  }
  std::string checksum;
  while (std::optional<StoredItem> item = ReadRecord(bytes)) {
    if (item->kind == kEnd) {
      if (item->value == checksum && item->expires_ms == 0 && bytes.peek() == EOF) {
        return absl::OkStatus();
      }
      break;
    }
    checksum = NextChecksum(checksum, *item);
    RETURN_IF_ERROR(take(*std::move(item)));
  }
  return Invalid(source, ": is damaged or cut off; copy it again, or use another backup");
}

bool IsBackup(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return Skip(file, kMagic);
}

}  // namespace diorama
