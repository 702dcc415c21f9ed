#include "diorama/v1/expander.pb.h"
#include "pipeline/stages.h"
#include "platform/rpc/caller.h"
#include "platform/rpc/grpc_channel.h"
#include "tests/services/gateway/gateway_fixture.h"
#include "tests/support/cluster/loopback.h"

namespace diorama::gateway {
namespace {

using testing::HasSubstr;

// Expands the prompt in the caller's cookie.
struct Composed {
  absl::StatusOr<v1::ExpandReply> Expand(const v1::ExpandRequest& /*request*/,
                                         const Call& call) const {
    SetCookie(call, "from", ClientAddress(call), std::chrono::minutes(1));
    ASSIGN_OR_RETURN(const Backend::Run run, backend.Begin(call));
    v1::ExpandRequest request;
    request.set_prompt(Cookie(call, "prompt"));
    return run.stages->Expand(request).get();
  }

  Backend& backend;
};

using RoutesTest = GatewayTest;

TEST_F(RoutesTest, AForwardedMethodReachesAWorkerOverGrpcAndHttp) {
  StartGateway([](Routes& routes) {
    routes.Serve("Expander", Scope::kGenerate)
        .Forward<v1::ExpandRequest, v1::ExpandReply>("Expand", "GET /places/{prompt}/things");
  });
  EXPECT_THAT(Http(http_port(), "GET /places/room/things").body, HasSubstr("chair"));
  EXPECT_EQ(Http(http_port(), "GET /places/nowhere/things").status, 404);
  EXPECT_THAT(Http(http_port(), "GET /places/room/things?sed=1").body, HasSubstr("unknown field"));
  const auto reply =
      GrpcChannel(grpc_->address())
          .Ask<v1::ExpandReply>(MethodPath("Expander", "Expand"), v1::ExpandRequest(), {});
  EXPECT_EQ(reply.value().items(0).name(), "chair");
}

TEST_F(RoutesTest, AComposedMethodHasTheStagesTheCookiesAndTheClientsAddress) {
  StartGateway([&](Routes& routes) {
    routes.Serve("Expander", Scope::kAnyone)
        .Add("Expand", "POST /things", std::make_shared<Composed>(handler_->backend()),
             &Composed::Expand);
  });
  const HttpReply reply = Http(http_port(), "POST /things");
  EXPECT_THAT(reply.body, HasSubstr("chair"));
  EXPECT_THAT(reply.head, HasSubstr("Set-Cookie: from=127.0.0.1; Path=/; Max-Age=60; HttpOnly"));
  EXPECT_EQ(Http(http_port(), "POST /things", "", "Cookie: a=b; prompt=nowhere\r\n").status, 404);
}

TEST_F(RoutesTest, PagesGetWhatNoRouteHas) {
  StartGateway([](Routes& routes) {
    routes.ServePages(
        [](const HttpRequest& request) { return HttpResponse{.body = request.path}; });
  });
  EXPECT_EQ(Http(http_port(), "GET /index.html").body, "/index.html");
  EXPECT_EQ(Http(http_port(), "POST /index.html").status, 404);
  EXPECT_THAT(Http(http_port(), "GET /v1/versions").body, HasSubstr("library"));
}

TEST_F(RoutesTest, AMethodThatDiffersFromItsRpcIsRefusedAtTheStart) {
  Routes routes(handler_->backend());
  routes.Serve("Expander", Scope::kGenerate).Forward<v1::ExpandRequest, v1::Job>("Expand", "");
  EXPECT_THAT(routes.Services(), FailsWith(absl::StatusCode::kInternal, "Expander.Expand"));
}

}  // namespace
}  // namespace diorama::gateway
