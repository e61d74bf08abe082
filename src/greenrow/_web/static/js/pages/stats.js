export async function stats() {}
