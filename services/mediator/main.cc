#include "platform/runner/program.h"
#include "services/mediator/bind.h"
#include "services/mediator/brief/handler.h"
#include "services/mediator/learning/handler.h"

int main(int argc, char** argv) {
  return diorama::RunService("mediator", argc, argv,
                             {
                                 {diorama::mediator::Bind, diorama::Scope::kPlay},
                                 diorama::mediator::HostPlanner(),
                                 {diorama::mediator::learning::Bind, diorama::Scope::kAdminister},
                                 {diorama::mediator::brief::Bind, diorama::Scope::kGenerate},
                             });
}
