#pragma once

#include <map>
#include <string>

struct ParameterInput {
    std::map<std::string, std::string> values;

    bool DoesParameterExist(const std::string &block, const std::string &name) const {
        return values.count(block + "/" + name) != 0;
    }

    std::string GetString(const std::string &block, const std::string &name) const {
        return values.at(block + "/" + name);
    }
};
