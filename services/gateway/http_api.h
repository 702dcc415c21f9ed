#pragma once

#include "platform/http/http.h"
#include "services/gateway/handler.h"

namespace diorama::gateway {

// The Gateway service under /v1/, with its messages as JSON. docs/api.md lists the routes.
HttpResponse AnswerApi(const Handler& handler, const HttpRequest& request,
                       const HttpStream& stream);

}  // namespace diorama::gateway
