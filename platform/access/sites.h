#pragma once

#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "platform/http/http.h"
#include "platform/rpc/caller.h"

namespace diorama {

// Keeps the pages of other sites from using a server through a visitor's browser.
class Sites {
 public:
  // Both lists have commas. A server that is `local` trusts whoever reaches it, so it answers only
  // to names that another site cannot point at it.
  static absl::StatusOr<Sites> Make(const std::string& origins, const std::string& hosts,
                                    bool local);

  // PERMISSION_DENIED, or else it adds the reply headers that let a listed origin read the answer.
  absl::Status Check(Caller& caller) const;

  // The answer to a browser that asks whether its page may call, and nothing for other requests.
  std::optional<HttpResponse> Preflight(const HttpRequest& request) const;

 private:
  bool AnswersTo(const std::string& host) const;

  std::set<std::string> origins_;
  std::set<std::string> hosts_;
  bool checks_host_ = false;
};

}  // namespace diorama
