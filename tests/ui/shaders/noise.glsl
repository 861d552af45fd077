float noise() { return seed; }
