// Usage: host BLOCK/NAME=VALUE...
// Starts as Athena++ does, and answers each line of input, such as "PresFromRhoEg 1 2".
#include "../eos.hpp"

#include <iostream>

int main(int argc, char **argv) try {
    ParameterInput pin;
    for (int i = 1; i < argc; i++) {
        const std::string entry = argv[i];
        pin.values[entry.substr(0, entry.find('='))] = entry.substr(entry.find('=') + 1);
    }
    const auto number = [&pin](const char *name) {
        return std::stod(pin.GetString("hydro", name));
    };
    EquationOfState first = {number("eos_rho_unit"), number("eos_egas_unit"), number("pfloor")};
    EquationOfState second = first;
    first.InitEosConstants(&pin);
    pin.values.clear(); // a later MeshBlock must not read the table again
    second.InitEosConstants(&pin);
    std::cout << "started\n";

    const std::map<std::string, Real (EquationOfState::*)(Real, Real)> calls = {
        {"PresFromRhoEg", &EquationOfState::PresFromRhoEg},
        {"EgasFromRhoP", &EquationOfState::EgasFromRhoP},
        {"AsqFromRhoP", &EquationOfState::AsqFromRhoP}};
    std::cout.precision(17);
    for (std::string call, x, y; std::cin >> call >> x >> y;)
        std::cout << (second.*calls.at(call))(std::stod(x), std::stod(y)) << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what();
    return 1;
}
