title: Tidewrack
subtitle: Beachcombers at the end of the world
