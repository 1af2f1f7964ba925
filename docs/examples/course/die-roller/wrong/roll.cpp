#include <csignal>
#include <iostream>
#include <random>
#include <string>

int main() {
    std::signal(SIGINT, [](int) {
        std::cout << "Bye" << std::endl;
        std::_Exit(0);
    });
    std::mt19937 engine(std::random_device{}());
    std::uniform_int_distribution<int> die(0, 6);
    int total = 0;
    for (std::string line; std::cout << "Roll? ", std::getline(std::cin, line);) {
        int roll = die(engine);
        total += roll;
        std::cout << roll << "\n";
    }
    std::cout << "Total: " << total << "\n";
}
