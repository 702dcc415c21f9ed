#include "platform/runner/run_service.h"
#include "services/relations/bind.h"

int main(int argc, char** argv) {
  return diorama::RunService("relations", argc, argv,
                             {{diorama::relations::Bind, diorama::Scope::kGenerate}});
}
