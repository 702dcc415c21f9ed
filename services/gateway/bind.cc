#include "platform/rpc/binding.h"
#include "services/gateway/handler.h"

namespace diorama::gateway {

Service Bind(const std::shared_ptr<const Handler>& handler) {
  return ServiceOf<Handler>(handler, "Gateway",
                            {
                                {"Generate", &Handler::Generate},
                                {"GenerateWithProgress", &Handler::GenerateWithProgress},
                                {"GetVersions", &Handler::GetVersions},
                                {"SubmitJob", &Handler::SubmitJob},
                                {"SubmitBatch", &Handler::SubmitBatch},
                                {"GetJob", &Handler::GetJob},
                                {"WatchJob", &Handler::WatchJob},
                                {"WatchBatch", &Handler::WatchBatch},
                                {"ListJobs", &Handler::ListJobs},
                                {"CancelJob", &Handler::CancelJob},
                                {"CancelBatch", &Handler::CancelBatch},
                                {"GetScene", &Handler::GetScene},
                                {"GetBlob", &Handler::GetBlob},
                                {"GetModel", &Handler::GetModel},
                            });
}

}  // namespace diorama::gateway
