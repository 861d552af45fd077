struct Bounce { float near; float far; };
