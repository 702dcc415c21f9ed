#include "platform/runner/program.h"
#include "services/placer/bind.h"

int main(int argc, char** argv) {
  return diorama::RunService("placer", argc, argv,
                             {{diorama::placer::Bind, diorama::Scope::kGenerate}});
}
