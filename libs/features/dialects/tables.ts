import { organizationWide, type Tables } from '#platform';

export const dialectsTables: Tables = {
  cloudinary_credential: organizationWide,
  cloudinary_transformation: organizationWide,
  cloudinary_preset: organizationWide,
  cloudinary_folder: organizationWide,
};
