// The contract of BlobStore, against each kind, and what each does when it is full.
#include <cstdlib>

#include "platform/blobs/cached_blob_store.h"
#include "platform/blobs/content_hash.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/blobs/memory_blob_store.h"
#include "platform/bucket/bucket_blob_store.h"
#include "platform/redis/redis_blob_store.h"
#include "tests/platform/mock_s3.h"
#include "tests/support/cluster/redis_server.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using absl::StatusCode;

constexpr size_t kRoom = size_t{64} << 20;

class BlobStoreContract : public testing::TestWithParam<std::string> {
 protected:
  BlobStoreContract() : blobs_(std::make_shared<FolderBlobStore>(folder_.path() / "blobs")) {
    if (GetParam() == "Redis") {
      blobs_ = MakeRedisBlobStore(redis_.emplace(folder_.path()).Connect(), kRoom);
    } else if (GetParam() == "Bucket") {
      // A real one, such as MinIO on loopback, can stand in for the mock.
      const char* real = std::getenv("DIORAMA_TEST_BUCKET");
      blobs_ =
          MakeBucketBlobStore(real != nullptr ? *BucketClient::Make(*Bucket::WithKeys(real, ""), "")
                                              : s3_.emplace().Named("scenes"));
    } else if (GetParam() == "Memory") {
      blobs_ = std::make_shared<MemoryBlobStore>(kRoom);
    } else if (GetParam() == "Cached") {
      blobs_ = std::make_shared<CachedBlobStore>(
          blobs_, std::make_shared<FolderBlobStore>(folder_.path() / "local"));
    }
  }

  ScratchFolder folder_;
  std::optional<RedisServer> redis_;
  std::optional<MockS3> s3_;
  std::shared_ptr<BlobStore> blobs_;
};

INSTANTIATE_TEST_SUITE_P(, BlobStoreContract,
                         testing::Values("Folder", "Redis", "Bucket", "Cached", "Memory"),
                         [](const auto& each) { return each.param; });

TEST_P(BlobStoreContract, ReturnsWhatWasStoredUnderItsHashAndNothingElse) {
  for (const std::string& bytes :
       {std::string(), std::string("\0\r\n", 3), std::string(5 << 20, 'x')}) {
    EXPECT_EQ(blobs_->Put(bytes).value(), ContentHash(bytes));
    EXPECT_EQ(blobs_->Put(bytes).value(), ContentHash(bytes));
    EXPECT_TRUE(blobs_->Contains(ContentHash(bytes)));
    EXPECT_TRUE(blobs_->Get(ContentHash(bytes)).value() == bytes);
  }
  const std::string kept = blobs_->Keep("mine").value();
  EXPECT_TRUE(blobs_->Contains(kept));
  EXPECT_EQ(blobs_->Get(kept).value(), "mine");

  EXPECT_FALSE(blobs_->Contains(ContentHash("other")));
  EXPECT_THAT(blobs_->Get(ContentHash("other")), FailsWith(StatusCode::kNotFound, "no blob"));
  EXPECT_FALSE(blobs_->Contains("../log"));
  EXPECT_THAT(blobs_->Get("../log"), FailsWith(StatusCode::kInvalidArgument, "hex digits"));
}

std::string Numbered(int number) { return std::to_string(number) + std::string(10'000, '.'); }

TEST(RedisBlobStore, StaysInItsShareByDroppingWhatIsUnusedAndNeverWhatIsKept) {
  const ScratchFolder folder;
  const RedisServer redis(folder.path());
  const auto blobs = MakeRedisBlobStore(redis.Connect(), 100'000);
  const std::string kept = blobs->Put(Numbered(-1)).value();
  ASSERT_THAT(blobs->Keep(Numbered(-1)), IsOk());
  ASSERT_THAT(blobs->Put(Numbered(-1)), IsOk());
  const std::string popular = blobs->Put(Numbered(-2)).value();
  for (int number = 0; number < 50; ++number) {
    ASSERT_THAT(blobs->Put(Numbered(number)), IsOk());
    ASSERT_TRUE(blobs->Contains(popular));
  }
  EXPECT_TRUE(blobs->Contains(kept));
  EXPECT_FALSE(blobs->Contains(ContentHash(Numbered(0))));
  EXPECT_EQ(redis.Connect()->Run({"KEYS", "*:blob:*"})->items.size(), 9);

  EXPECT_THAT(blobs->Put(std::string(95'000, 'x')),
              FailsWith(StatusCode::kResourceExhausted, "--blob-share-mb"));
  EXPECT_TRUE(blobs->Contains(popular));
}

TEST(FolderBlobStore, DropsTheOldestPastItsLimitAndNeverWhatIsKept) {
  const ScratchFolder folder;
  FolderBlobStore blobs(folder.path(), 100'000);
  const std::string kept = blobs.Keep(Numbered(-1)).value();
  for (int number = 0; number < 50; ++number) ASSERT_THAT(blobs.Put(Numbered(number)), IsOk());
  int left = 0;
  for (int number = 0; number < 50; ++number) left += blobs.Contains(ContentHash(Numbered(number)));
  EXPECT_EQ(left, 10);
  EXPECT_TRUE(blobs.Contains(ContentHash(Numbered(49))));
  EXPECT_TRUE(blobs.Contains(kept));
}

TEST(CachedBlobStore, ReadsABlobOnceButDoesNotPromiseOthersWhatOnlyItHas) {
  const ScratchFolder folder;
  CachedBlobStore blobs(std::make_shared<FolderBlobStore>(folder.path() / "shared"),
                        std::make_shared<FolderBlobStore>(folder.path() / "local"));
  const std::string hash = blobs.Put("chair").value();
  ASSERT_THAT(blobs.Get(hash), IsOk());
  std::filesystem::remove_all(folder.path() / "shared");
  EXPECT_EQ(blobs.Get(hash).value(), "chair");
  EXPECT_FALSE(blobs.Contains(hash));
}

TEST(MemoryBlobs, ForgetThoseUsedLongestAgoButNoKeptOne) {
  MemoryBlobStore blobs(10'000);
  const std::string kept = blobs.Keep(std::string(6000, 'k')).value();
  const std::string used = blobs.Put(std::string(4000, 'a')).value();
  const std::string idle = blobs.Put(std::string(4000, 'b')).value();
  EXPECT_TRUE(blobs.Contains(used));
  EXPECT_THAT(blobs.Put(std::string(4000, 'c')), IsOk());
  EXPECT_FALSE(blobs.Contains(idle));
  EXPECT_TRUE(blobs.Contains(used) && blobs.Contains(kept));
  EXPECT_THAT(blobs.Keep(std::string(6000, 'm')),
              FailsWith(StatusCode::kResourceExhausted, "home"));
}

}  // namespace
}  // namespace diorama
