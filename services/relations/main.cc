#include "platform/runner/program.h"
#include "services/relations/bind.h"
#include "services/relations/hosted.h"

int main(int argc, char** argv) {
  namespace relations = diorama::relations;
  return diorama::RunService("relations", argc, argv,
                             {{relations::Bind, diorama::Scope::kGenerate},
                              relations::HostCrowd(),
                              relations::HostHeartEsp()});
}
