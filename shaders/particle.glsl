struct Particle {
    vec3 position;
    float life; // Seconds until it stops.
    vec3 velocity;
};
