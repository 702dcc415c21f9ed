#include "platform/runner/program.h"
#include "services/renderer/bind.h"

int main(int argc, char** argv) {
  return diorama::RunService("renderer", argc, argv,
                             {{diorama::renderer::Bind, diorama::Scope::kGenerate}});
}
