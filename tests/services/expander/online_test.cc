#include <atomic>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "platform/files/files.h"
#include "services/expander/import/download.h"
#include "services/expander/import/look_up.h"
#include "tests/services/expander/expander_fixture.h"
#include "tests/services/expander/mock_web_server.h"

namespace diorama::expander {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::StartsWith;
using std::chrono_literals::operator""ms;

constexpr auto kDown = absl::StatusCode::kUnavailable;

// As S3 does: a range is honoured while the ETag holds. Sends at most `most` bytes of the body.
std::string ServeFile(const std::string& request, const std::string& file, const std::string& etag,
                      size_t most) {
  const size_t range = request.find("Range: bytes=");
  const bool partial =
      range != std::string::npos && absl::StrContains(request, "If-Range: " + etag);
  const size_t from = partial ? std::stoul(request.substr(request.find('=', range) + 1)) : 0;
  std::string headers = absl::StrCat("ETag: ", etag, "\r\n");
  if (partial)
    absl::StrAppend(&headers, "Content-Range: bytes ", from, "-", file.size() - 1, "/", file.size(),
                    "\r\n");
  const std::string reply = MockWebServer::Reply(partial ? 206 : 200, file.substr(from), headers);
  return reply.substr(0, reply.find("\r\n\r\n") + 4 + most);
}

class Downloading : public ExpanderTest {
 protected:
  absl::Status Fetch(const MockWebServer& server) {
    return Download(server.url() + "/dump", path_, {.pause = 0ms});
  }
  std::string Fetched() const { return ReadFile(path_, 1000).value_or("nothing"); }

  std::filesystem::path path_ = folder_.path() / "downloads/dump.gz";
};

TEST_F(Downloading, GoesOnWhereTheConnectionBroke) {
  const MockWebServer server(
      [](const std::string& request) { return ServeFile(request, "0123456789", "\"a\"", 4); });
  ASSERT_THAT(Fetch(server), IsOk());
  EXPECT_EQ(Fetched(), "0123456789");
  EXPECT_THAT(server.requests(),
              ElementsAre(StartsWith("GET /dump "), HasSubstr("bytes=4-"), HasSubstr("bytes=8-")));
}

TEST_F(Downloading, GoesOnInALaterRunUnlessTheFileHasChanged) {
  for (const std::string etag : {"\"a\"", "\"b\""}) {
    std::atomic<int> served = 0;
    std::atomic<bool> back = false;
    const MockWebServer server([&](const std::string& request) {
      if (back) return ServeFile(request, "abcdefghij", etag, 100);
      return served++ == 0 ? ServeFile(request, "0123456789", "\"a\"", 4)
                           : MockWebServer::Reply(503, "");
    });
    std::filesystem::remove(path_);
    EXPECT_THAT(Fetch(server), FailsWith(kDown, "answered 503; run this again"));
    EXPECT_EQ(Fetched(), "nothing");
    back = true;
    ASSERT_THAT(Fetch(server), IsOk());
    EXPECT_EQ(Fetched(), etag == "\"a\"" ? "0123efghij" : "abcdefghij");
  }
}

TEST_F(Downloading, KeepsNoErrorPageAndReadsNoLocalFile) {
  const MockWebServer server([](const std::string&) { return MockWebServer::Reply(404, "gone"); });
  EXPECT_THAT(Fetch(server), FailsWith(absl::StatusCode::kFailedPrecondition, "answered 404"));
  EXPECT_THAT(Download("file://" + folder_.Write("local", "x").string(), path_),
              FailsWith(kBadInput, "no web address"));
  EXPECT_EQ(Fetched(), "nothing");
}

std::string Page(const std::string& thing, const std::string& next) {
  return MockWebServer::Reply(
      200, absl::StrCat(
               R"({"edges": [{"rel": {"@id": "/r/AtLocation"}, "start": {"@id": "/c/en/)", thing,
               R"(/n"}, "end": {"@id": "/c/en/living_room"}, "weight": 2.0}])",
               next.empty() ? "" : absl::StrCat(R"(, "view": {"nextPage": ")", next, "\"}"), "}"));
}

class LookingUp : public ExpanderTest {
 protected:
  absl::StatusOr<ImportReport> Look(const MockWebServer& server,
                                    const std::string& name = "Living Room") {
    return LookUp(home_, name, {.api = server.url(), .interval = interval_});
  }

  std::chrono::milliseconds interval_ = 1ms;
};

TEST_F(LookingUp, FollowsThePagesAtTheAllowedRateAndRemembers) {
  std::vector<std::chrono::system_clock::time_point> times;
  const MockWebServer server([&](const std::string& request) {
    times.push_back(std::chrono::system_clock::now());
    return absl::StrContains(request, "offset=0") ? Page("gong", "/c/en/living_room?offset=1000")
                                                  : Page("anvil", "");
  });
  interval_ = 100ms;
  const auto start = std::chrono::system_clock::now();
  ASSERT_TRUE(Look(server)->changed);
  EXPECT_THAT(NamesIn(Expand("living room")), IsSupersetOf({"gong", "anvil"}));
  EXPECT_FALSE(Look(server)->changed);
  ASSERT_THAT(server.requests(),
              ElementsAre(StartsWith("GET /c/en/living_room?offset=0&limit=1000 "),
                          StartsWith("GET /c/en/living_room?offset=1000 ")));
  EXPECT_GE(times[1] - start, interval_ - 1ms);

  ASSERT_THAT(ClearKnowledge(home_), IsOk());
  EXPECT_TRUE(Look(server)->changed);
}

TEST_F(LookingUp, TakesAnErrorOf404InTheBodyForAnUnknownTerm) {
  const MockWebServer server([](const std::string&) {
    return MockWebServer::Reply(200,
                                R"({"edges": [], "error": {"status": 404, "details": "no node"}})");
  });
  for (int i = 0; i < 2; ++i) EXPECT_EQ(Look(server, "zorb").value().assertions, 0);
  EXPECT_EQ(server.requests().size(), 1);
}

TEST_F(LookingUp, TriesAgainWhenToldToSlowDown) {
  int served = 0;
  const MockWebServer server([&](const std::string&) {
    return served++ == 0 ? MockWebServer::Reply(429, "", "Retry-After: 0\r\n") : Page("gong", "");
  });
  ASSERT_THAT(Look(server), IsOk());
  EXPECT_THAT(NamesIn(Expand("living room")), Contains("gong"));
}

TEST_F(LookingUp, KeepsAndRemembersNothingWhenTheApiFails) {
  const std::string version = Handler::Open(home_).value()->version();
  for (const std::string& failure :
       {MockWebServer::Reply(502, "<html>"), MockWebServer::Reply(200, "<html>"), std::string(),
        MockWebServer::Reply(200, R"({"error": {"details": "no", "status": 500}})")}) {
    const MockWebServer server([&](const std::string& request) {
      return absl::StrContains(request, "offset=0") ? Page("gong", "/next") : failure;
    });
    EXPECT_THAT(Look(server), FailsWith(kDown, "is out of reach"));
  }
  EXPECT_EQ(Handler::Open(home_).value()->version(), version);
}

TEST_F(LookingUp, KeepsANameAsText) {
  const MockWebServer server([](const std::string&) { return MockWebServer::Reply(404, "{}"); });
  ASSERT_THAT(Look(server, "../café?a#"), IsOk());
  EXPECT_THAT(server.requests(),
              ElementsAre(StartsWith("GET /c/en/%2E%2E%2Fcaf%C3%A9%3Fa%23?offset=0")));
}

}  // namespace
}  // namespace diorama::expander
