#include <memory>

#include "common/bounds.h"
#include "pipeline/pack_review.h"
#include "services/gateway/api.h"
#include "services/gateway/backend.h"

namespace diorama::gateway {
namespace {

constexpr int kMaxFilesAtOnce = 1000;

absl::StatusOr<v1::UploadFilesReply> Upload(Backend& backend, const v1::UploadFilesRequest& request,
                                            const Call& /*call*/) {
  RETURN_IF_ERROR(CheckCount("contents", request.contents_size(), kMaxFilesAtOnce));
  v1::UploadFilesReply reply;
  for (const std::string& bytes : request.contents()) {
    ASSIGN_OR_RETURN(*reply.add_hashes(), backend.environment().blobs->Put(bytes));
  }
  return reply;
}

absl::StatusOr<v1::PackReview> Add(Backend& backend, const v1::PackRequest& request,
                                   const Call& call) {
  if (request.library().empty()) return Invalid("library needs a name, like studio");
  ASSIGN_OR_RETURN(const Backend::Run run, backend.Begin(call));
  return pipeline::ReviewPack(request, *run.stages);
}

absl::StatusOr<v1::PackReview> Review(Backend& backend, v1::PackRequest request, const Call& call) {
  request.clear_library();
  ASSIGN_OR_RETURN(const Backend::Run run, backend.Begin(call));
  return pipeline::ReviewPack(request, *run.stages);
}

}  // namespace

void AddPackRoutes(Routes& routes) {
  Routes::Api api = routes.Serve("Packs", Scope::kGenerate);
  api.Add<v1::UploadFilesRequest, v1::UploadFilesReply>("UploadFiles", "POST /v1/packs/files",
                                                        Upload);
  api.Add<v1::PackRequest, v1::PackReview>("ReviewPack", "POST /v1/packs/review", Review);
  api.For(Scope::kAdminister)
      .Add<v1::PackRequest, v1::PackReview>("AddPack", "POST /v1/packs", Add);
}

}  // namespace diorama::gateway
