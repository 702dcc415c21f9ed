#include "embedded/hosted_services.h"

#include "embedded/embedded_services.h"
#include "services/mediator/bind.h"
#include "services/mediator/learning/handler.h"
#include "services/relations/hosted.h"

namespace diorama::embedded {

std::vector<Hosted> HostedServices() {
  std::vector<Hosted> services;
  for (const Wiring& wiring : PipelineServices()) services.push_back({wiring.bind});
  services.insert(services.end(), {{mediator::Bind},
                                   mediator::HostPlanner(),
                                   {mediator::learning::Bind},
                                   relations::HostCrowd(),
                                   relations::HostHeartEsp()});
  return services;
}

}  // namespace diorama::embedded
