#include "cli/batch/append_log.h"

#include <cerrno>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace diorama::cli {
namespace {

TEST(AppendLog, TellsEveryWriterThatTheDiskIsFull) {
  AppendLog log("/dev/full");
  const absl::Status first = log.Add("one");
  EXPECT_THAT(first.ToString(), testing::HasSubstr("free some space"));
  errno = ENOENT;
  EXPECT_EQ(log.Add("two"), first);
}

}  // namespace
}  // namespace diorama::cli
