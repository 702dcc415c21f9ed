// A bucket's client against what S3 and the sources of its keys are documented to do.
#include <atomic>
#include <cstdlib>
#include <set>

#include "platform/bucket/bucket_blob_store.h"
#include "platform/files/files.h"
#include "tests/platform/mock_s3.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using absl::StatusCode;

class BucketTest : public testing::Test {
 protected:
  BucketTest() { ForgetVariables(); }
  ~BucketTest() override { ForgetVariables(); }

  static void ForgetVariables() {
    std::vector<std::string> names;
    for (char** each = environ; *each != nullptr; ++each) {
      const std::string variable = *each;
      if (variable.starts_with("AWS_")) names.push_back(variable.substr(0, variable.find('=')));
    }
    for (const std::string& name : names) unsetenv(name.c_str());
  }

  std::string Write(const std::string& name, const std::string& text) const {
    EXPECT_THAT(WriteFileAtomically(folder_.path() / name, text), IsOk());
    return folder_.path() / name;
  }

  std::shared_ptr<BucketClient> Open(const std::string& keys_file = "") const {
    return *BucketClient::Make(Bucket::WithKeys(s3_.Url("scenes"), keys_file).value(), "--bucket");
  }

  // What gives out keys, on loopback.
  std::string Serve(const std::function<HttpResponse(const HttpRequest&)>& answer) {
    issuer_ =
        *HttpServer::Start({"127.0.0.1"}, [=, this](const HttpRequest& request, const HttpStream&) {
          ++issued_;
          return answer(request);
        });
    return "http://" + issuer_->address().ToString();
  }

  ScratchFolder folder_;
  MockS3 s3_;
  std::shared_ptr<BucketClient> bucket_ = s3_.Named("scenes");
  std::atomic<int> issued_ = 0;
  std::unique_ptr<HttpServer> issuer_;
};

TEST_F(BucketTest, KeepsBlobsApartFromWhatMayExpireAndSaysWhatIsWrong) {
  const auto blobs = MakeBucketBlobStore(s3_.Named("scenes/"));
  const std::string cached = blobs->Put("a").value();
  const std::string kept = blobs->Keep("b").value();
  EXPECT_EQ(s3_.objects.at("v1/kept/" + kept).bytes, "b");
  s3_.objects.at("v1/cache/" + cached).bytes = "damaged";
  EXPECT_THAT(blobs->Get(cached), FailsWith(StatusCode::kNotFound, cached));
  EXPECT_FALSE(blobs->Contains(cached));

  EXPECT_THAT(s3_.Named("other")->Get("a", 1),
              FailsWith(StatusCode::kPermissionDenied, "NoSuchBucket"));
  EXPECT_THAT(Open()->Put("a", ""), FailsWith(StatusCode::kPermissionDenied, "AccessDenied"));
  EXPECT_THAT(BucketClient::Make({"scenes"}, "--bucket"),
              FailsWith(StatusCode::kInvalidArgument, "--bucket"));
}

TEST_F(BucketTest, ListsWhatIsKeptInItsOwnFolderWhetherThePathOrTheHostNamesTheBucket) {
  for (const auto& [root, path] :
       {std::pair("/scenes/", "scenes"), {"/scenes/", "scenes/a/b%20c"}, {"/", "d/e"}, {"/", ""}}) {
    s3_.root = root;
    if (*path == '\0') s3_.objects.clear();
    const auto blobs = MakeBucketBlobStore(s3_.Named(path));
    ASSERT_THAT(blobs->Put("cached"), IsOk());
    std::vector<std::string> kept;
    for (int i = 0; i < 5; ++i) kept.push_back(blobs->Keep(absl::StrCat(path, i)).value());
    EXPECT_THAT(ListKeptBlobs(*s3_.Named(path)).value(), testing::UnorderedElementsAreArray(kept));
  }
  s3_.may_list = false;
  EXPECT_THAT(ListKeptBlobs(*s3_.Named("d")),
              FailsWith(StatusCode::kPermissionDenied, "ListBucket"));
}

TEST_F(BucketTest, OnlyOldBlobsThatAreNotKeptExpire) {
  const auto blobs = MakeBucketBlobStore(bucket_);
  for (int i = 0; i < 5; ++i) ASSERT_THAT(blobs->Put(absl::StrCat(i)), IsOk());
  ASSERT_THAT(blobs->Keep("mine"), IsOk());
  ASSERT_THAT(bucket_->Put("v1/cache/notes", ""), IsOk());
  for (auto& [key, object] : s3_.objects) object.written -= absl::Hours(2);
  ASSERT_THAT(blobs->Put("3"), IsOk());
  ASSERT_THAT(ExpireBlobs(*bucket_, absl::Now() - absl::Hours(1), {}), IsOk());
  EXPECT_THAT(s3_.objects,
              testing::UnorderedElementsAre(testing::Key("v1/cache/notes"),
                                            testing::Key("v1/cache/" + ContentHash("3")),
                                            testing::Key("v1/kept/" + ContentHash("mine"))));
}

TEST_F(BucketTest, AsksAgainWhenToldToSlowDown) {
  s3_.next_answers = {MockS3::Error(503, "SlowDown"), MockS3::Error(500, "InternalError"),
                      MockS3::Error(400, "RequestTimeout")};
  EXPECT_THAT(bucket_->Put("a", "1"), IsOk());
  s3_.next_answers = {MockS3::Error(503, "SlowDown")};
  EXPECT_THAT(bucket_->Head("a"), IsOk());
  EXPECT_EQ(s3_.requests.size(), 6);
}

TEST_F(BucketTest, TellsAMissingObjectFromOneThatItMayNotRead) {
  ASSERT_THAT(bucket_->Put("there", "1"), IsOk());
  s3_.may_list = false;
  EXPECT_THAT(bucket_->Get("a/missing", 1), FailsWith(StatusCode::kNotFound, "missing"));
  EXPECT_THAT(s3_.Named("scenes")->Head("missing"), FailsWith(StatusCode::kNotFound, "missing"));
  s3_.may_read = false;
  EXPECT_THAT(s3_.Named("scenes")->Get("there", 1),
              FailsWith(StatusCode::kPermissionDenied, "AccessDenied"));
  EXPECT_EQ(s3_.objects.size(), 1);
}

TEST_F(BucketTest, EachClientChecksWithAKeyOfItsOwnAndLeavesNothing) {
  for (int i = 0; i < 3; ++i) EXPECT_THAT(CheckBlobBucket(*s3_.Named("scenes")), IsOk());
  EXPECT_EQ(std::set(s3_.requests.begin(), s3_.requests.end()).size(), s3_.requests.size());
  EXPECT_THAT(s3_.objects, testing::IsEmpty());
}

TEST_F(BucketTest, OfTwoConditionalWritersOneWins) {
  const std::string first = bucket_->PutIf("lock", "a", "").value();
  EXPECT_THAT(bucket_->PutIf("lock", "b", ""), FailsWith(StatusCode::kAborted, "another writer"));
  EXPECT_EQ(bucket_->GetTagged("lock", 1)->etag, first);
  EXPECT_THAT(bucket_->PutIf("lock", "c", first), IsOk());
  EXPECT_THAT(bucket_->PutIf("lock", "d", first), FailsWith(StatusCode::kAborted, "lock"));
  EXPECT_THAT(bucket_->PutIf("gone", "d", first), FailsWith(StatusCode::kAborted, "gone"));
}

TEST_F(BucketTest, TakesItsRegionFromEitherVariableOrFromTheBucket) {
  setenv("AWS_DEFAULT_REGION", "eu-west-1", 1);
  EXPECT_EQ(BucketKeysFromVariables()->region, "eu-west-1");
  EXPECT_EQ(ReadBucketKeys(Write("keys", "aws_access_key_id=a\naws_secret_access_key=b"))->region,
            "eu-west-1");
  setenv("AWS_REGION", "eu-west-2", 1);
  EXPECT_EQ(BucketKeysFromVariables()->region, "eu-west-2");
  s3_.region = "ap-south-1";
  EXPECT_THAT(bucket_->Put("a", ""), IsOk());
  EXPECT_THAT(bucket_->Head("a"), IsOk());
  EXPECT_EQ(s3_.requests.size(), 3);
}

TEST_F(BucketTest, ReadsAFileOfKeysAgainWhenTheyHaveRotated) {
  const auto bucket = Open(Write("keys", "aws_access_key_id=key\naws_secret_access_key=b"));
  EXPECT_THAT(bucket->Put("a", ""), IsOk());
  s3_.access_key = "next";
  EXPECT_THAT(bucket->Put("a", ""), FailsWith(StatusCode::kPermissionDenied, "InvalidAccessKeyId"));
  Write("keys", "aws_access_key_id=next\naws_secret_access_key=b");
  EXPECT_THAT(bucket->Put("a", ""), IsOk());
}

TEST_F(BucketTest, ExchangesAServiceAccountsTokenForKeysAndRenewsThem) {
  setenv("AWS_ROLE_ARN", "arn:aws:iam::1:role/scenes", 1);
  setenv("AWS_WEB_IDENTITY_TOKEN_FILE", Write("token", "first").c_str(), 1);
  const auto bucket = Open();
  EXPECT_THAT(bucket->Put("a", ""),
              FailsWith(StatusCode::kInvalidArgument, "AWS_ENDPOINT_URL_STS"));

  std::atomic<absl::Time> expiry = absl::Now() + absl::Hours(1);
  const std::string sts = Serve([&](const HttpRequest& request) -> HttpResponse {
    HttpRequest form;
    form.SetTarget("/?" + request.body);
    if (form.Parameter("Action") != "AssumeRoleWithWebIdentity" ||
        form.Parameter("RoleArn") != "arn:aws:iam::1:role/scenes" ||
        form.Parameter("WebIdentityToken") == "forged") {
      return MockS3::Error(400, "InvalidIdentityToken");
    }
    return {
        .body = absl::StrCat(
            "<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>"
            "<AccessKeyId>key</AccessKeyId><SecretAccessKey>secret</SecretAccessKey><SessionToken>",
            form.Parameter("WebIdentityToken"), "</SessionToken><Expiration>",
            absl::FormatTime(expiry, absl::UTCTimeZone()),
            "</Expiration></Credentials></AssumeRoleWithWebIdentityResult>"
            "</AssumeRoleWithWebIdentityResponse>")};
  });
  setenv("AWS_ENDPOINT_URL_STS", sts.c_str(), 1);
  s3_.session_token = "first";
  EXPECT_THAT(bucket->Put("a", ""), IsOk());
  EXPECT_THAT(bucket->Head("a"), IsOk());
  EXPECT_EQ(issued_, 1);

  // Keys are renewed when they are refused, and unasked when their time is up.
  expiry = absl::Now();
  Write("token", s3_.session_token = "second");
  EXPECT_THAT(bucket->Put("a", ""), IsOk());
  Write("token", s3_.session_token = "third");
  EXPECT_THAT(bucket->Head("a"), IsOk());
  Write("token", "forged");
  EXPECT_THAT(bucket->Head("a"), FailsWith(StatusCode::kPermissionDenied, "InvalidIdentityToken"));
}

TEST_F(BucketTest, AsksTheAgentThatAVariableNamesForKeys) {
  const std::string agent = Serve([](const HttpRequest& request) -> HttpResponse {
    if (request.Header("authorization") != "of-the-pod") return {.body = "<html>"};
    return {.body = R"({"AccessKeyId": "key", "SecretAccessKey": "secret", "Token": "session",
                        "Expiration": "2200-01-01T00:00:00Z"})"};
  });
  setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", agent.c_str(), 1);
  EXPECT_THAT(Open()->Put("a", ""), FailsWith(StatusCode::kUnavailable, "no keys"));
  setenv("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", Write("token", "of-the-pod\n").c_str(), 1);
  s3_.session_token = "session";
  EXPECT_THAT(Open()->Put("a", ""), IsOk());
}

}  // namespace
}  // namespace diorama
