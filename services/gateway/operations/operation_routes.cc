#include "services/gateway/operations/operation_routes.h"

#include "platform/access/guard.h"
#include "services/gateway/operations/operations.h"

namespace diorama::gateway {

void AddOperationRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler) {
  const std::shared_ptr<const Operations> operations(handler, &handler->operations());
  Routes::Api api = routes.Serve("Operations", Scope::kAdminister);
  api.Add("GetCluster", "GET /v1/cluster", operations, &Operations::GetCluster);
  api.Add("RetryJobs", "POST /v1/cluster/retry", operations, &Operations::RetryJobs);

  api.For(Scope::kAnyToken).AddHttp("SignIn", "POST /v1/sign-in", [](const Exchange& exchange) {
    RememberToken(exchange.call);
    return HttpResponse{.body = "{}\n"};
  });
  api.For(Scope::kAnyone).AddHttp("SignOut", "POST /v1/sign-out", [](const Exchange& exchange) {
    ForgetToken(exchange.call);
    return HttpResponse{.body = "{}\n"};
  });
}

}  // namespace diorama::gateway
