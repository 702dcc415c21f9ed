#include "services/assets/cache_logs.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::assets {
namespace {

// Those of one file.
std::vector<std::string> NeighbouringKeys(size_t count) {
  std::vector<std::string> keys;
  for (int i = 0; keys.size() < count; ++i) {
    if (ContentHash(std::to_string(i)).starts_with("00")) keys.push_back(std::to_string(i));
  }
  return keys;
}

TEST(CacheLogs, FindsWhatAnotherWroteAfterItsFirstRead) {
  const ScratchFolder home;
  CacheLogs reader(home.path() / "logs");
  const std::string bytes("a\0\n@b", 5);
  EXPECT_EQ(reader.Read("key"), std::nullopt);
  CacheLogs(home.path() / "logs").Write("key", bytes);
  EXPECT_EQ(reader.Read("key"), bytes);
  EXPECT_EQ(reader.Read("other"), std::nullopt);
}

TEST(CacheLogs, LosesOnlyTheEntryThatWasCutShort) {
  const ScratchFolder home;
  const std::vector<std::string> keys = NeighbouringKeys(2);
  CacheLogs(home.path()).Write(keys[0], "first");
  const std::string whole = ReadFile(home.path() / "00", CacheLogs::kMaxLogBytes).value();
  for (size_t size = 0; size < whole.size(); ++size) {
    ASSERT_THAT(WriteFileAtomically(home.path() / "00", whole.substr(0, size)), IsOk());
    CacheLogs logs(home.path());
    EXPECT_EQ(logs.Read(keys[0]), std::nullopt);
    logs.Write(keys[1], "second");
    EXPECT_EQ(logs.Read(keys[1]), "second");
    EXPECT_EQ(logs.Read(keys[0]), std::nullopt);
    logs.Write(keys[0], "first");
    EXPECT_EQ(logs.Read(keys[0]), "first");
  }
}

TEST(CacheLogs, ForgetsTheOldestWhenAFileIsFull) {
  const ScratchFolder home;
  const std::vector<std::string> keys = NeighbouringKeys(20);
  const std::string bytes(CacheLogs::kMaxLogBytes / 8, 'x');
  CacheLogs logs(home.path());
  for (const std::string& key : keys) logs.Write(key, bytes);
  EXPECT_LE(std::filesystem::file_size(home.path() / "00"), CacheLogs::kMaxLogBytes);
  EXPECT_EQ(logs.Read(keys.front()), std::nullopt);
  EXPECT_EQ(logs.Read(keys.back()), bytes);
}

}  // namespace
}  // namespace diorama::assets
