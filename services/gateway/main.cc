#include "services/gateway/server.h"

int main(int argc, char** argv) { return diorama::gateway::RunGateway(argc, argv); }
