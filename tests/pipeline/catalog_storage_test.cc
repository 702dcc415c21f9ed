#include "pipeline/batch/catalog_storage.h"

#include <cerrno>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::pipeline {
namespace {

TEST(FolderStorage, TellsEveryWriterThatTheDiskIsFull) {
  const ScratchFolder folder;
  const std::unique_ptr<CatalogStorage> storage = OpenFolderStorage(folder.path()).value();
  ASSERT_THAT(storage->Settle(""), IsOk());
  storage->Remove(kManifestFile);
  std::filesystem::create_symlink("/dev/full", folder.path() / kManifestFile);
  const absl::Status first = storage->AddFailure("one\n");
  EXPECT_THAT(first.ToString(), testing::HasSubstr("free some space"));
  errno = ENOENT;
  EXPECT_EQ(storage->AddFailure("two\n"), first);
}

}  // namespace
}  // namespace diorama::pipeline
