#include <map>

#include "platform/access/guard.h"
#include "platform/files/files.h"
#include "platform/runner/server_settings.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;
using Headers = std::map<std::string, std::string>;

constexpr char kTable[] =
    "name,token,scopes,rate\n"
    "game,the-token-of-the-game,generate play,\n"
    "slow,the-token-that-is-slow,generate,1\n"
    "prometheus,the-token-with-no-scope,,\n";

class GuardTest : public testing::Test {
 protected:
  void Open(const AccessOptions& options) { guard_ = Guard::Open(options, true).value(); }

  StatusCode Admit(Scope scope, Headers headers = {}, std::string address = "192.0.2.1") {
    Introduce({.address = std::move(address), .headers = std::move(headers)}, call_);
    return guard_->Admit(scope, call_).code();
  }

  static Headers Bearer(const std::string& token) { return {{"authorization", "bearer " + token}}; }

  // Whether 50 requests in a row meet a limit.
  static bool IsLimited(const std::function<StatusCode(int)>& request) {
    for (int index = 0; index < 50; ++index) {
      if (request(index) == StatusCode::kResourceExhausted) return true;
    }
    return false;
  }

  ScratchFolder folder_;
  const std::string tokens_ = folder_.Write("tokens.csv", kTable);
  std::shared_ptr<Guard> guard_;
  Call call_;
};

TEST_F(GuardTest, ATokenHasItsScopesAndNoOthers) {
  Open({.tokens_file = tokens_});
  const Headers game = Bearer("the-token-of-the-game");
  EXPECT_EQ(Admit(Scope::kGenerate, game), StatusCode::kOk);
  EXPECT_EQ(Admit(Scope::kPlay, game), StatusCode::kOk);
  EXPECT_EQ(call_.caller->token_name, "game");
  EXPECT_EQ(Admit(Scope::kAdminister, game), StatusCode::kPermissionDenied);
  EXPECT_EQ(Admit(Scope::kAnyToken, Bearer("the-token-with-no-scope")), StatusCode::kOk);
  EXPECT_EQ(Admit(Scope::kPlay, Bearer("the-token-with-no-scope")), StatusCode::kPermissionDenied);
  for (const Headers& stranger : {Headers(), Bearer(""), Bearer("the-token-of-the-gam")}) {
    EXPECT_EQ(Admit(Scope::kAnyToken, stranger), StatusCode::kUnauthenticated);
    EXPECT_EQ(Admit(Scope::kAnyone, stranger), StatusCode::kOk);
  }
}

TEST_F(GuardTest, AChangedFileRevokesAtOnceAndABrokenOneChangesNothing) {
  Open({.tokens_file = tokens_});
  folder_.Write("tokens.csv", "");
  EXPECT_THAT(guard_->Reload(), FailsWith(StatusCode::kInvalidArgument, "name,token,scopes"));
  EXPECT_EQ(Admit(Scope::kPlay, Bearer("the-token-of-the-game")), StatusCode::kOk);
  folder_.Write("tokens.csv",
                "\xEF\xBB\xBFScopes;Name;Token\r\nPlay;game;the-new-token-of-the-game\r\n");
  EXPECT_THAT(guard_->Reload(), IsOk());
  EXPECT_EQ(Admit(Scope::kPlay, Bearer("the-token-of-the-game")), StatusCode::kUnauthenticated);
  EXPECT_EQ(Admit(Scope::kPlay, Bearer("the-new-token-of-the-game")), StatusCode::kOk);
}

TEST(Tokens, AreReadAsSpreadsheetsAndPowerShellSaveThem) {
  const Tokens tokens =
      *Tokens::Parse("name,token,scopes,rate\na,0123456789abcdef,play,500.0\n", "t");
  EXPECT_EQ(tokens.Find("0123456789abcdef")->rate, 500);
  const ScratchFolder folder;
  const auto path = folder.Write("token", std::string("\xFF\xFEk\0\r\0\n\0", 8));
  EXPECT_EQ(ReadSecret("--token-file", path).value(), "k");
}

TEST(Tokens, AWrongRowIsNamedByItsLineAndNeverQuoted) {
  for (const char* row : {"a,secret,play,", "a,play,secret-secret-secret,",
                          ",secret-secret-secret,play,", "a,secret-secret-secret,secret,",
                          "a,secret-secret-secret,play,secret", "a,the-token-of-the-game,play,"}) {
    const absl::Status status = Tokens::Parse(kTable + std::string(row), "tokens.csv").status();
    EXPECT_THAT(status, FailsWith(StatusCode::kInvalidArgument, "tokens.csv:5: ")) << row;
    EXPECT_THAT(status.ToString(), Not(testing::HasSubstr("secret")));
  }
}

TEST_F(GuardTest, EachTokenAndEachAnonymousNetworkHasItsOwnRate) {
  Open({.tokens_file = tokens_, .anonymous_rate_limit = 1});
  EXPECT_TRUE(
      IsLimited([&](int) { return Admit(Scope::kGenerate, Bearer("the-token-that-is-slow")); }));
  EXPECT_FALSE(
      IsLimited([&](int) { return Admit(Scope::kGenerate, Bearer("the-token-of-the-game")); }));
  EXPECT_FALSE(
      IsLimited([&](int i) { return Admit(Scope::kAnyone, {}, "192.0.2." + std::to_string(i)); }));
  EXPECT_TRUE(IsLimited(
      [&](int i) { return Admit(Scope::kAnyone, {}, "2001:db8::" + std::to_string(i)); }));
}

TEST_F(GuardTest, OnlyAProxysWordForTheClientsAddressCounts) {
  const Headers forwarded = {{"x-forwarded-for", "203.0.113.9, 198.51.100.7"}};
  Open({});
  Admit(Scope::kAnyone, forwarded);
  EXPECT_EQ(ClientAddress(call_), "192.0.2.1");
  Open({.proxies = 1});
  Admit(Scope::kAnyone, forwarded);
  EXPECT_EQ(ClientAddress(call_), "198.51.100.7");
}

TEST(RateLimiter, AllowsABurstAndThenTheRate) {
  RateLimiter limiter;
  const Clock::time_point start = Clock::now();
  for (int i = 0; i < 50; ++i) ASSERT_EQ(limiter.Take("a", 10, start), 0ms);
  EXPECT_EQ(limiter.Take("a", 10, start), 100ms);
  EXPECT_EQ(limiter.Take("b", 10, start), 0ms);
  int allowed = 0;
  for (auto time = 1ms; time <= 10s; ++time) allowed += limiter.Take("a", 10, start + time) == 0ms;
  EXPECT_EQ(allowed, 100);
}

TEST_F(GuardTest, ALocalServerRefusesOtherSitesAndNamesThatTheyCouldPointAtIt) {
  Open({.origins = "https://Game.example/", .hosts = "box.example"});
  const std::vector<std::pair<Headers, bool>> cases = {
      {{{"host", "localhost:7480"}}, true},
      {{{"host", "[::1]:7480"}, {"origin", "http://[::1]:7480"}}, true},
      {{{"host", "box.example:7480"}, {"sec-fetch-site", "same-origin"}}, true},
      {{{"host", "127.0.0.1:7480"}, {"origin", "https://game.example"}}, true},
      {{{"host", "127.0.0.1:7480"}, {"origin", "https://game.example.other.example"}}, false},
      {{{"host", "127.0.0.1:7480"}, {"origin", "http://127.0.0.1:8000"}}, false},
      {{{"host", "127.0.0.1:7480"}, {"origin", "null"}}, false},
      {{{"host", "127.0.0.1:7480"}, {"sec-fetch-site", "cross-site"}}, false},
      {{{"host", "localhost:7480"}, {"sec-fetch-site", "same-site"}}, false},
      {{{"host", "other.example:7480"}, {"sec-fetch-site", "same-origin"}}, false},
      {{{"host", "127.0.0.1.other.example"}}, false},
      {{{"origin", "null"}}, false},
  };
  for (const auto& [headers, allowed] : cases) {
    EXPECT_EQ(Admit(Scope::kAnyone, headers),
              allowed ? StatusCode::kOk : StatusCode::kPermissionDenied)
        << testing::PrintToString(headers);
  }
  EXPECT_THAT(Guard::Open({.origins = "*"}, true),
              FailsWith(StatusCode::kInvalidArgument, "--origins"));
}

// Nothing listens here: the settings are only checked.
TEST_F(GuardTest, ListeningBeyondLoopbackNeedsTokensOrAnExplicitFlag) {
  ServerSettings settings{.grpc = "localhost:0", .http = "[::1]:0", .log_calls = "none"};
  EXPECT_THAT(settings.Apply(), IsOk());
  for (const char* address : {"*:0", "[::]:0", "192.0.2.1:0"}) {
    settings.http = address;
    EXPECT_THAT(settings.Apply(),
                FailsWith(StatusCode::kInvalidArgument, "--allow-unauthenticated"));
  }
  settings.allow_unauthenticated = true;
  EXPECT_THAT(settings.Apply(), IsOk());
  settings.allow_unauthenticated = false;
  settings.access.tokens_file = tokens_;
  EXPECT_THAT(settings.Apply(), IsOk());
}

}  // namespace
}  // namespace diorama
